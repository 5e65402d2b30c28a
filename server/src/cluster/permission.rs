//! Whether NATS lets this node use its subjects. NATS refuses apart from the request, and stays connected.

use std::time::Duration;

use async_nats::{Client, ServerError, Subject};
use futures::StreamExt;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

pub const CHECK_TIMEOUT: Duration = Duration::from_secs(5);
const RETRY_DELAY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
pub enum Permission {
    Unknown,
    Granted,
    Refused,
}

pub fn note_error(permission: &watch::Sender<Permission>, error: &ServerError, subjects: &str) {
    if !error.to_string().to_lowercase().contains("permissions violation") {
        tracing::warn!("NATS reports an error: {error}");
    } else if permission.send_replace(Permission::Refused) != Permission::Refused {
        tracing::error!("the NATS user must be allowed to publish and subscribe to {subjects} ({error})");
    }
}

/// Checks at the start and after each refusal, until a message to each of `subjects` comes back.
pub async fn keep_checking(client: Client, subjects: [Subject; 2], permission: watch::Sender<Permission>) {
    let mut changes = permission.subscribe();
    loop {
        changes.mark_unchanged();
        let is_granted = tokio::select! {
            biased;
            _ = changes.changed() => false,
            heard = timeout(CHECK_TIMEOUT, hear_oneself(&client, &subjects)) => heard == Ok(Some(())),
        };
        if is_granted {
            if permission.send_replace(Permission::Granted) == Permission::Refused {
                tracing::info!("NATS allows this server's subjects now");
            }
            let _ = changes.wait_for(|&now| now != Permission::Granted).await;
        }
        sleep(RETRY_DELAY).await;
    }
}

async fn hear_oneself(client: &Client, subjects: &[Subject]) -> Option<()> {
    for subject in subjects {
        let mut messages = client.subscribe(subject.clone()).await.ok()?;
        client.publish(subject.clone(), "".into()).await.ok()?;
        messages.next().await?;
    }
    Some(())
}
