//! The byte stream under HTTP, and how long the server waits on its other end.

use std::future::poll_fn;
use std::io::{self, IoSlice};
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep, sleep_until};

/// Left to itself, Linux takes megabytes for each reader that has stalled.
const MAX_UNSENT_BYTES: u32 = 32 * 1024;

pub struct Connection {
    stream: TcpStream,
    activity: Activity,
    write_timeout: Duration,
    /// Runs while the client takes nothing.
    stall: Option<Pin<Box<Sleep>>>,
    offered_bytes: usize,
}

/// What a connection is waiting for. hyper has one time limit for a request's head and the idle time before it.
#[derive(Clone)]
pub struct Activity(Arc<Mutex<State>>);

struct State {
    open_requests: usize,
    is_idle: bool,
    since: Instant,
}

/// Stops the connection's clock until it is dropped.
pub struct OpenRequest(Activity);

impl Connection {
    pub fn new(stream: TcpStream, write_timeout: Duration) -> (Self, Activity) {
        let _ = stream.set_nodelay(true);
        let state = State { open_requests: 0, is_idle: false, since: Instant::now() };
        let activity = Activity(Arc::new(Mutex::new(state)));
        (Self { stream, activity: activity.clone(), write_timeout, stall: None, offered_bytes: 0 }, activity)
    }

    pub fn into_stream(self) -> TcpStream {
        if self.has_unsent_limit() {
            limit_unsent_bytes(&self.stream, 0);
        }
        self.stream
    }

    /// Most connections are WebSockets to be, and are spared the system calls.
    fn has_unsent_limit(&self) -> bool {
        self.offered_bytes > MAX_UNSENT_BYTES as usize
    }
}

/// 0 for the system's own limit.
fn limit_unsent_bytes(stream: &TcpStream, bytes: u32) {
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(stream).set_tcp_notsent_lowat(bytes);
    #[cfg(not(target_os = "linux"))]
    let _ = (stream, bytes);
}

impl AsyncRead for Connection {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let read = ready!(Pin::new(&mut self.stream).poll_read(cx, buffer));
        let mut state = self.activity.0.lock();
        if std::mem::take(&mut state.is_idle) {
            state.since = Instant::now();
        }
        Poll::Ready(read)
    }
}

impl AsyncWrite for Connection {
    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        if !self.has_unsent_limit() {
            self.offered_bytes += slices.iter().map(|slice| slice.len()).sum::<usize>();
            if self.has_unsent_limit() {
                limit_unsent_bytes(&self.stream, MAX_UNSENT_BYTES);
            }
        }
        if let Poll::Ready(written) = Pin::new(&mut self.stream).poll_write_vectored(cx, slices) {
            self.stall = None;
            return Poll::Ready(written);
        }
        let timeout = self.write_timeout;
        ready!(self.stall.get_or_insert_with(|| Box::pin(sleep(timeout))).as_mut().poll(cx));
        // Otherwise the kernel would keep what is unsent, and go on offering it.
        let _ = self.stream.set_zero_linger();
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn poll_write(self: Pin<&mut Self>, cx: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    /// Without it, hyper would copy each body into a buffer that it keeps.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

impl Activity {
    pub fn open_request(&self) -> OpenRequest {
        self.0.lock().open_requests += 1;
        OpenRequest(self.clone())
    }

    /// Runs `serving` until it ends, or until the client has let it wait too long for a request.
    pub async fn while_active(
        &self,
        serving: impl Future,
        header_timeout: Duration,
        idle_timeout: impl Fn() -> Duration,
    ) {
        let (mut serving, mut timer) = (pin!(serving), pin!(sleep_until(Instant::now())));
        poll_fn(|cx| {
            if serving.as_mut().poll(cx).is_ready() {
                return Poll::Ready(());
            }
            // Only `serving` changes the state, so nothing else has to wake this task.
            let deadline = match *self.0.lock() {
                State { open_requests: 1.., .. } => return Poll::Pending,
                State { is_idle: true, since, .. } => since + idle_timeout(),
                State { since, .. } => since + header_timeout,
            };
            timer.as_mut().reset(deadline);
            timer.as_mut().poll(cx)
        })
        .await
    }
}

impl Drop for OpenRequest {
    fn drop(&mut self) {
        let mut state = self.0.0.lock();
        *state = State { open_requests: state.open_requests - 1, is_idle: true, since: Instant::now() };
    }
}
