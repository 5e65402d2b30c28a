//! The connection to NATS, and the subjects that nodes use.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use async_nats::connection::State;
use async_nats::{Client, ConnectOptions, Event, Subject, Subscriber};
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;
use url::Url;

use super::cause::LinkEnd;
use super::permission::{self, Permission};
use crate::ids::Id;
use crate::metrics::METRICS;

/// Changes when an older server would misread a `message`, so that the two do not meet.
pub const SUBJECT_ROOT: &str = "hanoi-race.1";

#[derive(Clone)]
pub struct Bus {
    client: Client,
    site: String,
    /// A link that is quiet for this long is broken.
    pub silence: Duration,
    /// Of all that waits to be sent on one link.
    pub(super) max_link_bytes: usize,
    pub(super) senders: TaskTracker,
    permission: watch::Sender<Permission>,
}

impl Bus {
    /// `urls` are split by commas. Errors never repeat them, since they may hold credentials.
    pub async fn connect(
        urls: &str,
        root_certificate: Option<&Path>,
        site: String,
        lease: Duration,
        max_link_bytes: usize,
    ) -> Result<Self> {
        let permission = watch::Sender::new(Permission::Unknown);
        let (noted, subjects) = (permission.clone(), format!("{SUBJECT_ROOT}.{site}.>"));
        let mut options = ConnectOptions::new()
            .name("hanoi-race")
            .ping_interval(lease / 5)
            .reconnect_delay_callback(|attempts| Duration::from_millis(100 * attempts.min(5) as u64))
            .event_callback(move |event| {
                match event {
                    Event::Connected => tracing::info!("connected to NATS"),
                    Event::Disconnected => tracing::warn!("lost the connection to NATS"),
                    Event::ServerError(error) => permission::note_error(&noted, &error, &subjects),
                    _ => {}
                }
                async {}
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
        let bus = Self {
            client,
            site,
            silence: lease * 3 / 5,
            max_link_bytes,
            senders: TaskTracker::new(),
            permission,
        };
        let unused = Id::random();
        let subjects = [bus.owner_subject(unused), bus.link_subject(unused)];
        tokio::spawn(permission::keep_checking(bus.client.clone(), subjects, bus.permission.clone()));
        let mut changes = bus.permission.subscribe();
        let _ = timeout(permission::CHECK_TIMEOUT, changes.wait_for(|&now| now != Permission::Unknown)).await;
        Ok(bus)
    }

    fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    /// Why other nodes cannot reach this one just now.
    pub(super) fn fault(&self) -> Option<&'static str> {
        match (self.is_connected(), *self.permission.borrow()) {
            (true, Permission::Granted) => None,
            (true, Permission::Refused) => Some("NATS does not allow this server's user to use its subjects"),
            _ => Some("NATS is not answering"),
        }
    }

    pub(super) async fn until_permitted(&self, is_permitted: bool) {
        let _ =
            self.permission.subscribe().wait_for(|&now| (now == Permission::Granted) == is_permitted).await;
    }

    pub(super) fn max_payload(&self) -> usize {
        self.client.max_payload()
    }

    pub(super) fn owner_subject(&self, epoch: impl Display) -> Subject {
        format!("{SUBJECT_ROOT}.{}.owner.{epoch}", self.site).into()
    }

    pub(super) fn link_subject(&self, link: Id) -> Subject {
        format!("{SUBJECT_ROOT}.{}.link.{link}", self.site).into()
    }

    pub(super) async fn subscribe(&self, subject: Subject) -> Result<Subscriber, LinkEnd> {
        self.client.subscribe(subject).await.map_err(|error| LinkEnd::Nats(error.to_string()))
    }

    /// In an outage `publish` would block, and later deliver what nobody wants any more.
    pub(super) async fn publish(&self, subject: Subject, payload: Vec<u8>) -> Result<(), LinkEnd> {
        METRICS.relay_messages.inc();
        if !self.is_connected() {
            return Err(LinkEnd::Nats("the connection is lost".into()));
        }
        match timeout(self.silence, self.client.publish(subject, payload.into())).await {
            Ok(published) => published.map_err(|error| LinkEnd::Nats(error.to_string())),
            Err(_) => Err(LinkEnd::Nats("it takes no messages".into())),
        }
    }

    /// Waits until every link's end has been sent.
    pub(super) async fn finish(&self) {
        self.senders.close();
        self.senders.wait().await;
        if self.is_connected() {
            let _ = self.client.flush().await;
        }
    }
}
