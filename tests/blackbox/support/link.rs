//! A loopback proxy that stands for a long or failing network path.

use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{mpsc, watch};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep_until};

use super::socket::RUNTIME;

/// The state of one direction.
#[derive(Clone, Copy, Default)]
struct Lane {
    delay: Duration,
    stalled: bool,
    lossy: bool,
    last_word: Option<&'static str>,
    breaks_silently: bool,
}

pub struct Link {
    pub address: SocketAddr,
    up: watch::Sender<Lane>,
    down: watch::Sender<Lane>,
    acceptor: JoinHandle<()>,
}

impl Link {
    pub fn to(server: SocketAddr) -> Self {
        let listener = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        let ((up, up_lane), (down, down_lane)) =
            (watch::channel(Lane::default()), watch::channel(Lane::default()));
        let acceptor = RUNTIME.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(connect(client, server, up_lane.clone(), down_lane.clone()));
            }
        });
        Self { address, up, down, acceptor }
    }

    /// A link to the host of a database's or broker's URL, and the URL that leads through it.
    pub fn in_front_of(url: &str) -> (Self, String) {
        let host = url[url.find("127.0.0.1:").unwrap()..].split('/').next().unwrap();
        let link = Self::to(host.parse().unwrap());
        let url = url.replace(host, &link.address.to_string());
        (link, url)
    }

    pub fn with_round_trip(server: SocketAddr, ms: u64) -> Self {
        let link = Self::to(server);
        link.set_round_trip(ms);
        link
    }

    pub fn set_round_trip(&self, ms: u64) {
        self.change_both(Lane { delay: Duration::from_millis(ms / 2), ..Lane::default() });
    }

    /// The client no longer takes what the server sends.
    pub fn stop_reading(&self) {
        self.down.send_modify(|lane| lane.stalled = true);
    }

    /// Nothing gets through, and neither end is told.
    pub fn go_dark(&self) {
        self.change_both(Lane { stalled: true, ..Lane::default() });
    }

    /// What the server sends is thrown away.
    pub fn lose_everything(&self) {
        self.down.send_modify(|lane| lane.lossy = true);
    }

    /// A connection breaks just after it has carried `word` to the server, so the answer is never heard.
    pub fn break_after(&self, word: &'static str) {
        self.up.send_modify(|lane| lane.last_word = Some(word));
    }

    /// The same, and neither end is told.
    pub fn fall_silent_after(&self, word: &'static str) {
        self.change_both(Lane { breaks_silently: true, ..Lane::default() });
        self.break_after(word);
    }

    pub fn mend(&self) {
        self.change_both(Lane::default());
    }

    fn change_both(&self, lane: Lane) {
        self.up.send_replace(lane);
        self.down.send_replace(lane);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.acceptor.abort();
    }
}

async fn connect(
    client: TcpStream,
    server: SocketAddr,
    up: watch::Receiver<Lane>,
    down: watch::Receiver<Lane>,
) -> io::Result<()> {
    let socket = TcpSocket::new_v4()?;
    // With loopback's huge segments, the kernel would buffer megabytes for a stalled reader.
    SockRef::from(&socket).set_tcp_mss(536)?;
    socket.set_recv_buffer_size(8192)?;
    let server = socket.connect(server).await?;
    client.set_nodelay(true).and(server.set_nodelay(true))?;
    let ((from_client, to_client), (from_server, to_server)) = (client.into_split(), server.into_split());
    let broken = AtomicBool::new(false);
    tokio::join!(carry(from_client, to_server, up, &broken), carry(from_server, to_client, down, &broken));
    Ok(())
}

async fn carry(
    mut from: OwnedReadHalf,
    mut to: OwnedWriteHalf,
    mut lane: watch::Receiver<Lane>,
    broken: &AtomicBool,
) {
    let (on_its_way, mut arriving) = mpsc::unbounded_channel();
    let read = async move {
        let mut buffer = [0; 4096];
        loop {
            let length = from.read(&mut buffer).await.unwrap_or(0);
            // A stalled lane withholds even the news that its sender has gone.
            let open = lane.wait_for(|lane| !lane.stalled).await.map(|lane| *lane);
            let (Ok(Lane { delay, lossy, last_word, breaks_silently, .. }), 1..) = (open, length) else {
                return;
            };
            let is_last =
                last_word.is_some_and(|word| String::from_utf8_lossy(&buffer[..length]).contains(word));
            if broken.fetch_or(is_last, Relaxed) {
                if breaks_silently {
                    std::future::pending::<()>().await;
                }
                return;
            }
            if !lossy {
                let _ = on_its_way.send((Instant::now() + delay, buffer[..length].to_vec()));
            }
        }
    };
    let write = async move {
        while let Some((due, bytes)) = arriving.recv().await {
            sleep_until(due).await;
            let _ = to.write_all(&bytes).await;
        }
    };
    tokio::join!(read, write);
}
