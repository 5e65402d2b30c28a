//! A WebSocket's two halves, and reading messages from it.
//!
//! It polls tungstenite itself. tokio-tungstenite would put a waker of its own between each read and its task,
//! which costs a move two cache misses.

use std::future::poll_fn;
use std::io::{self, ErrorKind, Read, Write};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, ReadBuf};
use tokio::net::tcp::OwnedReadHalf;
use tokio::time::timeout;
use tungstenite::protocol::{Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Error, Message};

use crate::hub::SocketWriter;

/// Holds several moves. tungstenite zeroes all of it before each read, and every idle socket keeps one.
const READ_BUFFER_BYTES: usize = 256;
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Transport {
    reader: OwnedReadHalf,
    pub writer: Arc<SocketWriter>,
    protocol: WebSocketContext,
}

impl Transport {
    /// `read` is what came behind the upgrade's request.
    pub fn new(
        reader: OwnedReadHalf,
        writer: Arc<SocketWriter>,
        read: Vec<u8>,
        max_message_bytes: usize,
    ) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_frame_size(Some(max_message_bytes))
            .max_message_size(Some(max_message_bytes));
        Self {
            reader,
            writer,
            protocol: WebSocketContext::from_partially_read(read, Role::Server, Some(config)),
        }
    }

    pub fn poll_message(&mut self, cx: &mut Context) -> Poll<Result<Message, Error>> {
        match self.protocol.read(&mut Polled { reader: &mut self.reader, writer: &self.writer, cx }) {
            Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Poll::Pending,
            read => Poll::Ready(read),
        }
    }

    /// Lets the last frames out, and waits for the client to hang up. Closing on unread data would reset the
    /// connection, and the client might never see why.
    pub async fn finish_closing(&mut self) {
        let Self { reader, writer, .. } = self;
        let close = async {
            poll_fn(|cx| writer.poll_drained(cx)).await;
            writer.hang_up();
            let mut unread = [0; 1024];
            while reader.read(&mut unread).await.is_ok_and(|bytes| bytes > 0) {}
        };
        let _ = timeout(CLOSE_TIMEOUT, close).await;
        writer.hang_up();
    }
}

/// A socket during one poll, as the blocking stream that tungstenite expects.
struct Polled<'a, 'b> {
    reader: &'a mut OwnedReadHalf,
    /// tungstenite's own frames go through the writer too, so they cannot split another.
    writer: &'a SocketWriter,
    cx: &'a mut Context<'b>,
}

impl Read for Polled<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut buffer = ReadBuf::new(buffer);
        match Pin::new(&mut *self.reader).poll_read(self.cx, &mut buffer) {
            Poll::Ready(read) => read.map(|()| buffer.filled().len()),
            Poll::Pending => Err(ErrorKind::WouldBlock.into()),
        }
    }
}

impl Write for Polled<'_, '_> {
    fn write(&mut self, frames: &[u8]) -> io::Result<usize> {
        self.writer.send(frames);
        Ok(frames.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
