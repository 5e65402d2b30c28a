//! Accepting connections, and speaking HTTP on them.

use std::convert::Infallible;
use std::io::Write;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use hanoi_race_shared::protocol::Refusal;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio_util::sync::CancellationToken;

use super::connection::Connection;
use super::error::as_raw_response;
use super::output::holding;
use super::{App, guard};

/// Deep enough for everybody to come back at once after a restart.
const BACKLOG: u32 = 8192;
const MAX_HEADER_BYTES: usize = 64 * 1024;
const PAUSE_WITHOUT_FILES: Duration = Duration::from_millis(50);

pub async fn listen(address: &str) -> Result<TcpListener> {
    let bind = async {
        let found = tokio::net::lookup_host(address).await.context("--listen must be like 127.0.0.1:8080")?;
        let address = found.min_by_key(SocketAddr::is_ipv6).context("its host has no address")?;
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        anyhow::Ok(socket.listen(BACKLOG)?)
    };
    bind.await.with_context(|| format!("cannot listen on {address}"))
}

pub async fn serve(listener: TcpListener, app: Arc<App>, stopping: CancellationToken) {
    let router = super::router(app.clone());
    let accept = async {
        let mut is_failing = false;
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    is_failing = false;
                    app.connections.spawn(serve_connection(
                        stream,
                        peer,
                        app.clone(),
                        router.clone(),
                        stopping.clone(),
                    ));
                }
                // Most often there are no file descriptors left, and some will be when a socket closes.
                Err(error) => {
                    if !std::mem::replace(&mut is_failing, true) {
                        tracing::warn!("cannot accept connections just now: {error}");
                    }
                    tokio::time::sleep(PAUSE_WITHOUT_FILES).await;
                }
            }
        }
    };
    stopping.run_until_cancelled(async { tokio::join!(accept, app.limiter.maintain()) }).await;
}

async fn serve_connection(
    stream: TcpStream,
    peer: SocketAddr,
    app: Arc<App>,
    router: Router,
    stopping: CancellationToken,
) {
    let peer = peer.ip().to_canonical();
    let limiter = &app.limiter;
    // A proxy brings everybody's connections, so each of its requests is counted for its visitor instead.
    let counted = (!app.site.trusts(peer)).then(|| limiter.count_connection(peer.into())).transpose();
    let _places = match counted.and_then(|counted| Ok((counted, limiter.place_connection()?))) {
        Ok(places) => places,
        Err(refusal) => return turn_away(stream, refusal),
    };
    let (stream, activity) = Connection::new(stream, limiter.limits.write_timeout);
    let service = service_fn(|request| {
        let (app, router, open) = (app.clone(), router.clone(), activity.open_request());
        Box::pin(async move {
            Ok::<_, Infallible>(
                guard::respond(&app, router, peer, request).await.map(|body| holding(body, open)),
            )
        })
    });
    let mut connection = pin!(
        http1::Builder::new()
            .header_read_timeout(None)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades()
    );
    let serving = async {
        if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
            connection.as_mut().graceful_shutdown();
            let _ = connection.await;
        }
    };
    activity.while_active(serving, limiter.limits.header_timeout, || limiter.idle_timeout()).await;
}

/// Does not wait for the request, since a connection that waited would have to be counted.
fn turn_away(stream: TcpStream, refusal: Refusal) {
    let _ = stream.into_std().and_then(|mut stream| stream.write(as_raw_response(refusal).as_bytes()));
}
