//! Reading what has ended, apart from all that live rooms need.
//!
//! It has database connections and low-priority threads of its own. A long answer is made one piece at a time, and
//! each piece waits for its address's turn and for the reader to take the one before.

use std::io;
use std::sync::Arc;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures::{StreamExt, stream};
use hanoi_race_shared::protocol::{Code, Refusal};
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::error::ApiError;
use super::output::bytes_holding;
use super::site::Visitor;
use super::{App, gzip};
use crate::by_address::{Address, Claim};
use crate::hub::{store_failed, unavailable};
use crate::store::{HISTORY_CONNECTIONS, Store, with_timeout};
use crate::workers::Workers;

/// A piece ends with the part that takes it past this.
pub const PIECE_BYTES: usize = 32 * 1024;

pub struct History {
    store: Store,
    workers: Workers,
    closed: CancellationToken,
}

/// An answer that can be written a little at a time.
pub trait Parts: Send + 'static {
    /// The most memory that it takes, with one piece, while it waits for its reader.
    fn held_bytes(&self) -> usize;

    /// Adds to `piece`, and tells whether that was the end.
    async fn write_next(&mut self, store: &Store, piece: &mut Vec<u8>) -> anyhow::Result<bool>;
}

impl History {
    pub fn start(store: &Store, queue: usize) -> io::Result<Self> {
        let workers = Workers::start("history", 10, HISTORY_CONNECTIONS as usize, queue)?;
        Ok(Self { store: store.for_history(), workers, closed: CancellationToken::new() })
    }

    /// Ends the reads that are under way, which must not outlive the runtime.
    pub fn close(&self) {
        self.closed.cancel();
    }

    pub async fn read<T: Send + 'static>(
        &self,
        asker: Address,
        read: impl AsyncFnOnce(&Store) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, Refusal> {
        let message = "Too many requests are waiting to read past races. Try again shortly.";
        let full = || Refusal::new(Code::Busy, message).retry_after_ms(1000);
        self.workers.try_run(asker, self.job(read)).await.ok_or_else(full)?
    }

    /// The thread waits for the database too, so that rows are parsed on it.
    fn job<T, R: AsyncFnOnce(&Store) -> Result<T, ApiError>>(
        &self,
        read: R,
    ) -> impl FnOnce() -> Result<T, Refusal> + use<T, R> {
        let (store, closed, runtime) = (self.store.clone(), self.closed.clone(), Handle::current());
        move || {
            let reading = with_timeout(async { Ok(read(&store).await.map_err(|ApiError(refusal)| refusal)) });
            runtime
                .block_on(closed.run_until_cancelled(reading))
                .ok_or_else(unavailable)?
                .map_err(store_failed)?
        }
    }
}

/// Answers with the parts that `open` finds.
pub async fn send<P: Parts>(
    app: Arc<App>,
    visitor: &Visitor,
    kind: &'static str,
    open: impl AsyncFnOnce(&Store) -> Result<P, ApiError> + Send + 'static,
) -> Result<Response, ApiError> {
    let (reader, takes_gzip, own_app) = (visitor.address, visitor.takes_gzip, app.clone());
    let begin = async move |store: &Store| {
        let parts = open(store).await?;
        let claim = own_app.limiter.hold(reader, parts.held_bytes())?;
        let gzip = takes_gzip.then(gzip::Pieces::default);
        let mut download = Download { app: own_app, reader, parts, gzip, has_ended: false, _claim: claim };
        let first = download.write_piece(store).await?;
        Ok(match download.has_ended {
            true => (first.into(), None),
            false => (download.encode(first)?, Some(download)),
        })
    };
    let (first, rest): (Bytes, _) = app.history.read(reader, begin).await?;
    let kind = [(header::CONTENT_TYPE, kind)];
    let Some(rest) = rest else { return Ok((kind, first).into_response()) };

    let (first, written) = watched(first);
    let rest = stream::try_unfold((rest, written), |(download, written)| download.after(written));
    let mut response = (kind, Body::from_stream(stream::iter([Ok(first)]).chain(rest))).into_response();
    if takes_gzip {
        gzip::declare(response.headers_mut());
    }
    Ok(response)
}

/// Closes when a piece has left memory.
type Written = oneshot::Receiver<()>;

fn watched(piece: Bytes) -> (Bytes, Written) {
    let (held, written) = oneshot::channel();
    (bytes_holding(piece, held), written)
}

struct Download<P> {
    app: Arc<App>,
    reader: Address,
    parts: P,
    gzip: Option<gzip::Pieces>,
    has_ended: bool,
    _claim: Option<Claim>,
}

impl<P: Parts> Download<P> {
    /// An answer that has begun cannot be refused, so a full queue does not stop it.
    async fn after(mut self, written: Written) -> io::Result<Option<(Bytes, (Self, Written))>> {
        let _ = written.await;
        if self.has_ended {
            return Ok(None);
        }
        let (app, reader) = (self.app.clone(), self.reader);
        let job = app.history.job(async move |store: &Store| {
            let piece = self.write_piece(store).await?;
            Ok((self.encode(piece)?, self))
        });
        let made = app.history.workers.run(reader, job).await.and_then(Result::ok);
        let (piece, download) = made.ok_or(io::ErrorKind::Other)?;
        let (piece, written) = watched(piece);
        Ok(Some((piece, (download, written))))
    }

    async fn write_piece(&mut self, store: &Store) -> anyhow::Result<Vec<u8>> {
        let mut piece = Vec::new();
        while piece.len() < PIECE_BYTES && !self.has_ended {
            self.has_ended = self.parts.write_next(store, &mut piece).await?;
        }
        piece.shrink_to_fit();
        Ok(piece)
    }

    fn encode(&mut self, piece: Vec<u8>) -> anyhow::Result<Bytes> {
        self.app.limiter.http_bytes.charge(self.reader, piece.len() as u64);
        Ok(match &mut self.gzip {
            Some(gzip) => gzip.compress(&piece, self.has_ended)?.into(),
            None => piece.into(),
        })
    }
}
