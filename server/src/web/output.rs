//! An answer on its way out: compressed if its reader takes that, and counted until it is written.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::Extension;
use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use flate2::Compression;
use hyper::body::{Frame, SizeHint};

use super::error::ApiError;
use super::site::Visitor;
use super::{AppState, gzip};
use crate::hub::unavailable;

/// Anything shorter fits one packet as it is.
const MIN_GZIP_BYTES: usize = 1024;

/// Content that is made once, for all its readers.
#[derive(Clone)]
pub struct Shared {
    kind: &'static str,
    plain: Bytes,
    gzipped: Option<Bytes>,
}

impl Shared {
    pub fn new(kind: &'static str, content: Bytes) -> Self {
        let gzipped = (kind != "image/png").then(|| gzip::whole(&content, Compression::best()).into());
        Self { kind, plain: content, gzipped }
    }

    pub fn json(content: &impl serde::Serialize) -> Self {
        Self::new(
            "application/json",
            serde_json::to_vec(content).expect("wire types have string keys").into(),
        )
    }

    pub fn kind(&self) -> &'static str {
        self.kind
    }
}

impl IntoResponse for Shared {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, self.kind)], Extension(self.clone()), self.plain).into_response()
    }
}

pub async fn prepare(
    State(app): AppState,
    Extension(Visitor { address, takes_gzip, .. }): Extension<Visitor>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let (mut head, body) = next.run(request).await.into_parts();
    head.headers.append(header::VARY, HeaderValue::from_static("accept-encoding"));
    // `History` has done all this for each piece of what has no length.
    let Some(length) = body.size_hint().exact() else { return Ok(Response::from_parts(head, body)) };
    app.limiter.http_bytes.charge(address, length);

    if let Some(shared) = head.extensions.remove::<Shared>() {
        let gzipped = shared.gzipped.filter(|_| takes_gzip).inspect(|_| gzip::declare(&mut head.headers));
        return Ok(Response::from_parts(head, gzipped.map_or(body, Body::from)));
    }
    let claim = app.limiter.hold(address, length as usize)?;
    let mut content = to_bytes(body, usize::MAX).await.map_err(|_| unavailable())?;
    if takes_gzip && content.len() >= MIN_GZIP_BYTES {
        content = app.work_on(address, content, |plain| gzip::whole(plain, gzip::QUICK)).await?.into();
        gzip::declare(&mut head.headers);
    }
    Ok(Response::from_parts(head, holding(content.into(), claim)))
}

/// Keeps `held` until all of `body` has been written, which can be long after hyper has taken its last frame.
pub fn holding(body: Body, held: impl Send + Sync + 'static) -> Body {
    Body::new(Holding { content: body, held: Arc::new(held) })
}

/// Keeps `held` until `bytes` have been written.
pub fn bytes_holding(bytes: Bytes, held: impl Send + 'static) -> Bytes {
    Bytes::from_owner(Holding { content: bytes, held })
}

struct Holding<C, H> {
    content: C,
    held: H,
}

impl<H> AsRef<[u8]> for Holding<Bytes, H> {
    fn as_ref(&self) -> &[u8] {
        &self.content
    }
}

impl<H: Send + Sync + 'static> HttpBody for Holding<Body, Arc<H>> {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let frame = Pin::new(&mut self.content).poll_frame(cx);
        frame.map_ok(|frame| frame.map_data(|bytes| bytes_holding(bytes, self.held.clone())))
    }

    fn is_end_stream(&self) -> bool {
        self.content.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.content.size_hint()
    }
}
