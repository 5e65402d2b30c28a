//! The writing side of a WebSocket, shared by whoever has something to send on it.
//!
//! A sender writes to the socket itself, which spares a wake-up for each delivery. Only what the kernel will not
//! take is queued, for the socket's own task to send later.

use std::io::{self, ErrorKind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Waker};

use bytes::{Buf, BytesMut};
use hanoi_race_shared::protocol::{Refusal, ServerMessage};
use parking_lot::Mutex;
use rustix::net::{SendFlags, send};
use tokio::net::tcp::OwnedWriteHalf;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Control, Data, OpCode};

use crate::by_address::Claim;
use crate::metrics::METRICS;
use crate::room::CloseCode;

pub struct SocketWriter {
    state: Mutex<State>,
    max_queue_bytes: usize,
    is_spectator: AtomicBool,
}

struct State {
    /// None once nothing more can be written.
    socket: Option<OwnedWriteHalf>,
    queue: BytesMut,
    /// What is left of the write that began the queue. It is not held against the reader: a welcome may be bigger
    /// than the limit, and would be again on every return.
    first_write: usize,
    /// For the queue.
    memory: Claim,
    bytes_sent: u64,
    is_closing: bool,
    task: Option<Waker>,
}

pub fn push_text_frame(frames: &mut Vec<u8>, text: &str) {
    push_frame(frames, OpCode::Data(Data::Text), text.as_bytes());
}

pub fn text_frame(text: &str) -> Vec<u8> {
    frame(OpCode::Data(Data::Text), text.as_bytes())
}

fn frame(opcode: OpCode, payload: &[u8]) -> Vec<u8> {
    let mut frame = Vec::new();
    push_frame(&mut frame, opcode, payload);
    frame
}

fn push_frame(frames: &mut Vec<u8>, opcode: OpCode, payload: &[u8]) {
    let header = FrameHeader { opcode, ..FrameHeader::default() };
    frames.reserve(header.len(payload.len() as u64) + payload.len());
    header.format(payload.len() as u64, frames).expect("a Vec takes every write");
    frames.extend_from_slice(payload);
}

/// The text of an error, which is counted as sent.
pub fn error_text(refusal: Refusal) -> String {
    METRICS.count_refusal(refusal.code);
    serde_json::json!(ServerMessage::Error(refusal)).to_string()
}

impl SocketWriter {
    pub fn new(socket: OwnedWriteHalf, max_queue_bytes: usize, memory: Claim) -> Self {
        let state = State {
            socket: Some(socket),
            queue: BytesMut::new(),
            first_write: 0,
            memory,
            bytes_sent: 0,
            is_closing: false,
            task: None,
        };
        Self { state: Mutex::new(state), max_queue_bytes, is_spectator: AtomicBool::new(false) }
    }

    /// Never waits. A reader that has fallen too far behind, or whose queue there is no memory for, is dropped.
    pub fn send(&self, frames: &[u8]) {
        self.state.lock().send(frames, self.max_queue_bytes);
    }

    pub fn send_text(&self, text: &str) {
        self.send(&text_frame(text));
    }

    pub fn refuse(&self, refusal: Refusal) {
        self.send_text(&error_text(refusal));
    }

    pub fn ping(&self, payload: &[u8]) {
        self.send(&frame(OpCode::Control(Control::Ping), payload));
    }

    pub fn close(&self, close_code: CloseCode) {
        let mut state = self.state.lock();
        state.send(&frame(OpCode::Control(Control::Close), &(close_code as u16).to_be_bytes()), usize::MAX);
        state.is_closing = true;
        state.wake();
    }

    /// Ends the stream without waiting for the queue.
    pub fn hang_up(&self) {
        self.state.lock().hang_up();
    }

    /// Sends what is queued, and is ready once the writer is closing or broken.
    pub fn poll_closing(&self, cx: &mut Context) -> Poll<()> {
        self.drain_until(cx, |state| state.is_closing)
    }

    /// Sends what is queued, and is ready once that is done or cannot be.
    pub fn poll_drained(&self, cx: &mut Context) -> Poll<()> {
        self.drain_until(cx, |state| state.queue.is_empty())
    }

    fn drain_until(&self, cx: &mut Context, is_done: fn(&State) -> bool) -> Poll<()> {
        let mut state = self.state.lock();
        state.drain(cx);
        if is_done(&state) {
            return Poll::Ready(());
        }
        if !state.task.as_ref().is_some_and(|task| task.will_wake(cx.waker())) {
            state.task = Some(cx.waker().clone());
        }
        Poll::Pending
    }

    pub fn bytes_sent(&self) -> u64 {
        self.state.lock().bytes_sent
    }

    /// True from the spectator's welcome on.
    pub fn is_spectator(&self) -> bool {
        self.is_spectator.load(Ordering::Acquire)
    }

    pub(super) fn mark_spectator(&self) {
        self.is_spectator.store(true, Ordering::Release);
    }
}

impl State {
    fn send(&mut self, mut frames: &[u8], max_queue_bytes: usize) {
        let Some(socket) = self.socket.as_ref().filter(|_| !self.is_closing && !frames.is_empty()) else {
            return;
        };
        self.bytes_sent += frames.len() as u64;
        if self.queue.is_empty() {
            // Past tokio, whose note of the socket's readiness would be a cache miss on every delivery.
            match send(socket.as_ref(), frames, SendFlags::empty()).map_err(io::Error::from) {
                Ok(written) if written == frames.len() => return,
                Ok(written) => frames = &frames[written..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) => return self.hang_up(),
            }
            self.first_write = frames.len();
            self.wake();
        } else if self.queue.len() - self.first_write + frames.len() > max_queue_bytes {
            return self.hang_up();
        }
        self.enqueue(frames);
    }

    fn enqueue(&mut self, frames: &[u8]) {
        if self.queue.try_reclaim(frames.len()) {
            return self.queue.extend_from_slice(frames);
        }
        if self.memory.expect_space().is_err() {
            return self.hang_up();
        }
        // A new buffer, since one that grew in place would not tell how much lies before what is left of it.
        let mut grown = BytesMut::with_capacity(self.queue.len() * 3 / 2 + frames.len());
        grown.extend_from_slice(&self.queue);
        grown.extend_from_slice(frames);
        self.memory.set(grown.capacity());
        self.queue = grown;
    }

    fn clear_queue(&mut self) {
        self.queue = BytesMut::new();
        self.memory.set(0);
    }

    fn drain(&mut self, cx: &mut Context) {
        while let Some(socket) = self.socket.as_ref().filter(|_| !self.queue.is_empty())
            && let Poll::Ready(ready) = socket.as_ref().poll_write_ready(cx)
        {
            match ready.and_then(|()| socket.try_write(&self.queue)) {
                Ok(written) if written == self.queue.len() => self.clear_queue(),
                Ok(written) => {
                    self.queue.advance(written);
                    self.first_write = self.first_write.saturating_sub(written);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) => self.hang_up(),
            }
        }
    }

    fn hang_up(&mut self) {
        (self.socket, self.is_closing) = (None, true);
        self.clear_queue();
        self.wake();
    }

    fn wake(&mut self) {
        if let Some(task) = self.task.take() {
            task.wake();
        }
    }
}
