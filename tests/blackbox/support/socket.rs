//! A WebSocket that answers pings in the background, as a browser's does.

use std::net::SocketAddr;
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Instant;

use futures::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::{Json, PATIENCE, Value, assert_like, is_like, json};

pub(super) static RUNTIME: LazyLock<Runtime> =
    LazyLock::new(|| Builder::new_multi_thread().worker_threads(2).enable_all().build().unwrap());

pub struct Socket {
    outbox: UnboundedSender<Message>,
    inbox: mpsc::Receiver<Message>,
    close_code: Option<u16>,
    /// Every message that has been read.
    pub seen: Vec<Value>,
    pub pong_frames: Vec<Vec<u8>>,
}

impl Socket {
    pub fn open(address: SocketAddr, path: &str, headers: &[(&'static str, &str)]) -> Result<Self, String> {
        let mut request = format!("ws://{address}{path}").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let connecting = async {
            let stream = TcpStream::connect(address).await?;
            stream.set_nodelay(true)?;
            Ok::<_, Error>(tokio_tungstenite::client_async(request, stream).await?.0)
        };
        let connected = RUNTIME.block_on(async { tokio::time::timeout(PATIENCE, connecting).await });
        let stream = connected.expect("an answer to the upgrade").map_err(|error| error.to_string())?;
        let (outbox, to_send) = unbounded_channel();
        let (received, inbox) = mpsc::channel();
        RUNTIME.spawn(pump(stream, to_send, received));
        Ok(Self { outbox, inbox, close_code: None, seen: Vec::new(), pong_frames: Vec::new() })
    }

    pub fn send(&self, message: Value) {
        self.send_frame(Message::text(message.to_string()));
    }

    /// Sends a message that has nothing but its type.
    pub fn say(&self, kind: &str) {
        self.send(json!({"type": kind}));
    }

    pub fn send_frame(&self, frame: Message) {
        // What is written to a dead socket is lost, as it is in life.
        let _ = self.outbox.send(frame);
    }

    /// Vanishes without a closing handshake.
    pub fn cut(&mut self) {
        self.outbox = unbounded_channel().0;
    }

    /// The next message, or `None` once the socket has closed.
    #[track_caller]
    pub fn receive(&mut self) -> Option<Value> {
        let (deadline, count) = (Instant::now() + PATIENCE, self.seen.len());
        while self.seen.len() == count {
            match self.inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(frame) => self.take(frame),
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => panic!("nothing came after {}", self.lately()),
            }
        }
        self.seen.last().cloned()
    }

    /// Reads what has arrived, without waiting for more.
    pub fn catch_up(&mut self) {
        while let Ok(frame) = self.inbox.try_recv() {
            self.take(frame);
        }
    }

    fn take(&mut self, frame: Message) {
        match frame {
            Message::Text(text) => {
                self.seen.push(serde_json::from_str(&text).expect("one JSON object a frame"))
            }
            Message::Pong(payload) => self.pong_frames.push(payload.to_vec()),
            Message::Close(frame) => self.close_code = frame.map(|frame| frame.code.into()),
            _ => {}
        }
    }

    /// Checks that the next word is this error, and that the server then hangs up.
    #[track_caller]
    pub fn expect_turned_away(&mut self, code: &str) -> Option<u16> {
        self.expect_error(code);
        self.closed()
    }

    /// Reads up to the next message like `pattern`. Any other error on the way fails the test.
    #[track_caller]
    pub fn expect_like(&mut self, pattern: Value) -> Value {
        let deadline = Instant::now() + PATIENCE;
        while let Some(message) = self.receive() {
            if is_like(&message, &pattern) {
                return message;
            }
            assert!(
                message["type"] != "error" && Instant::now() < deadline,
                "no {pattern} in {}",
                self.lately()
            );
        }
        panic!("closed with {:?} before {pattern}, after {}", self.close_code, self.lately());
    }

    #[track_caller]
    pub fn expect(&mut self, kind: &str) -> Value {
        self.expect_like(json!({"type": kind}))
    }

    #[track_caller]
    pub fn expect_error(&mut self, code: &str) -> Value {
        let error = self.expect("error");
        assert_like(&error, json!({"code": code}));
        assert!(error["message"].text().contains(' '), "{error} holds no sentence");
        error
    }

    #[track_caller]
    pub fn refuse(&mut self, message: Value, code: &str) -> Value {
        self.send(message);
        self.expect_error(code)
    }

    /// Sends `message`, and gives the next error or message of the type `kind`.
    #[track_caller]
    pub fn ask(&mut self, message: Value, kind: &str) -> Value {
        self.send(message);
        let mut answers = std::iter::from_fn(|| self.receive());
        answers.find(|answer| answer["type"] == kind || answer["type"] == "error").expect("an answer")
    }

    /// Reads to the end, and gives the close code if there was one.
    #[track_caller]
    pub fn closed(&mut self) -> Option<u16> {
        while self.receive().is_some() {}
        self.close_code
    }

    /// Shows that the socket is open and that the server has read all that was sent.
    #[track_caller]
    pub fn ping(&mut self) {
        self.send(json!({"type": "ping", "t": self.seen.len()}));
        self.expect_like(json!({"type": "pong", "t": self.seen.len()}));
    }

    pub fn seen_of(&self, kind: &str) -> Vec<Value> {
        self.seen.iter().filter(|message| message["type"] == kind).cloned().collect()
    }

    fn lately(&self) -> String {
        self.seen[self.seen.len().saturating_sub(8)..]
            .iter()
            .map(|message| format!("\n  {message}"))
            .collect()
    }
}

async fn pump(
    mut stream: WebSocketStream<TcpStream>,
    mut to_send: UnboundedReceiver<Message>,
    received: mpsc::Sender<Message>,
) {
    loop {
        tokio::select! {
            frame = to_send.recv() => match frame {
                // After a failed write there may still be a last word to read.
                Some(frame) => drop(stream.send(frame).await),
                None => return,
            },
            frame = stream.next() => match frame {
                Some(Ok(frame)) => drop(received.send(frame)),
                _ => return,
            },
        }
    }
}
