//! The connection to NATS, and the numbered, batched sending that both ends of a link use.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use async_nats::connection::State;
use async_nats::{Client, ConnectOptions, Event, Subject, Subscriber};
use serde::Serialize;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use url::Url;

use super::message::Heading;
use crate::ids::Id;
use crate::metrics::METRICS;
use crate::store::Epoch;

/// Changes when an older server would misread a `message`, so that the two do not meet.
pub const SUBJECT_ROOT: &str = "hanoi-race.1";
const QUEUE_SIZE: usize = 65_536;
/// With one more item of the largest kind, a message stays under NATS's default limit of 1 MiB.
const BATCH_BYTES: usize = 128 * 1024;

#[derive(Clone)]
pub struct Bus {
    client: Client,
    site: String,
    /// A link that is quiet for this long is broken.
    pub silence: Duration,
    senders: TaskTracker,
}

impl Bus {
    /// `urls` are split by commas. Errors never repeat them, since they may hold credentials.
    pub async fn connect(
        urls: &str,
        root_certificate: Option<&Path>,
        site: String,
        lease: Duration,
    ) -> Result<Self> {
        let mut options = ConnectOptions::new()
            .name("hanoi-race")
            .ping_interval(lease / 5)
            .reconnect_delay_callback(|attempts| Duration::from_millis(100 * attempts.min(5) as u64))
            .event_callback(|event| async move {
                match event {
                    Event::Connected => tracing::info!("connected to NATS"),
                    Event::Disconnected => tracing::warn!("lost the connection to NATS"),
                    _ => {}
                }
            });
        let mut servers = Vec::new();
        for url in urls.split(',') {
            let url = Url::parse(url.trim()).ok().filter(|url| matches!(url.scheme(), "nats" | "tls"));
            let url = url.context("--nats must be a nats:// or tls:// URL")?;
            let decode = |part| percent_encoding::percent_decode_str(part).decode_utf8_lossy().into_owned();
            options = match (url.username(), url.password()) {
                ("", None) => options,
                (token, None) => options.token(decode(token)),
                (user, Some(password)) => options.user_and_password(decode(user), decode(password)),
            };
            let (host, port) =
                (url.host_str().context("the URL of --nats has no host")?, url.port().unwrap_or(4222));
            servers.push(format!("{}://{host}:{port}", url.scheme()));
        }
        if let Some(path) = root_certificate {
            options = options.add_root_certificates(path.to_owned()).require_tls(true);
        }
        let client = options.connect(&servers).await;
        let client = client.map_err(|error| anyhow!("cannot use NATS at {}: {error}", servers.join(", ")))?;
        Ok(Self { client, site, silence: lease * 3 / 5, senders: TaskTracker::new() })
    }

    pub fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    pub fn owner_subject(&self, epoch: Epoch) -> Subject {
        format!("{SUBJECT_ROOT}.{}.owner.{}", self.site, epoch.0).into()
    }

    pub fn link_subject(&self, link: Id) -> Subject {
        format!("{SUBJECT_ROOT}.{}.link.{link}", self.site).into()
    }

    pub async fn subscribe(&self, subject: Subject) -> Option<Subscriber> {
        self.client.subscribe(subject).await.ok()
    }

    /// Sends what is given to it until `broken` is cancelled, and then ends the link.
    pub fn sender<T>(
        &self,
        subject: Subject,
        link: Id,
        epoch: Epoch,
        broken: CancellationToken,
    ) -> LinkSender<T>
    where
        T: Serialize + Send + 'static,
    {
        let (items, mut waiting) = mpsc::channel(QUEUE_SIZE);
        let (bus, sender) = (self.clone(), LinkSender { items, broken: broken.clone() });
        self.senders.spawn(async move {
            for number in 0.. {
                let Some(Some(first)) = broken.run_until_cancelled(waiting.recv()).await else { break };
                // Lets the other tasks that are ready add theirs, so that a busy server sends fewer messages.
                tokio::task::yield_now().await;
                let mut payload =
                    line(Vec::new(), &Heading { link: link.0, epoch: epoch.0, number: Some(number) });
                payload = line(payload, &first);
                while payload.len() < BATCH_BYTES
                    && let Ok(item) = waiting.try_recv()
                {
                    payload = line(payload, &item);
                }
                if !bus.publish(subject.clone(), payload).await {
                    break;
                }
            }
            broken.cancel();
            bus.end_link(subject, link, epoch).await;
        });
        sender
    }

    pub async fn end_link(&self, subject: Subject, link: Id, epoch: Epoch) {
        self.publish(subject, line(Vec::new(), &Heading { link: link.0, epoch: epoch.0, number: None }))
            .await;
    }

    /// In an outage `publish` would block, and later deliver what nobody wants any more.
    async fn publish(&self, subject: Subject, payload: Vec<u8>) -> bool {
        METRICS.relay_messages.inc();
        self.is_connected()
            && matches!(timeout(self.silence, self.client.publish(subject, payload.into())).await, Ok(Ok(())))
    }

    /// Waits until every link's end has been sent.
    pub async fn finish(&self) {
        self.senders.close();
        self.senders.wait().await;
        if self.is_connected() {
            let _ = self.client.flush().await;
        }
    }
}

fn line(mut payload: Vec<u8>, item: &impl Serialize) -> Vec<u8> {
    if !payload.is_empty() {
        payload.push(b'\n');
    }
    serde_json::to_writer(&mut payload, item).expect("only what has a wire form is relayed");
    payload
}

pub struct LinkSender<T> {
    items: mpsc::Sender<T>,
    pub broken: CancellationToken,
}

impl<T> LinkSender<T> {
    /// Never waits. If the item cannot be taken, the link breaks rather than leave a gap.
    pub fn send(&self, item: T) {
        if self.items.try_send(item).is_err() {
            self.broken.cancel();
        }
    }
}
