//! The byte stream under a WebSocket.

use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};
use tokio::net::tcp::OwnedReadHalf;
use tokio::time::timeout;

use crate::hub::SocketWriter;

const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// tungstenite's own frames go through the writer too, so they cannot split another.
pub struct Transport {
    pub reader: OwnedReadHalf,
    pub writer: Arc<SocketWriter>,
}

impl Transport {
    /// Lets the last frames out, and waits for the client to hang up. Closing on unread data would reset the
    /// connection, and the client might never see why.
    pub async fn finish_closing(&mut self) {
        let Self { reader, writer } = self;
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

impl AsyncRead for Transport {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.reader).poll_read(cx, buffer)
    }
}

impl AsyncWrite for Transport {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context, frames: &[u8]) -> Poll<io::Result<usize>> {
        self.writer.send(frames);
        Poll::Ready(Ok(frames.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
