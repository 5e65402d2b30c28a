//! From an HTTP request to a WebSocket.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use hanoi_race_shared::protocol::{Code, Refusal};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tungstenite::handshake::server::create_response_with_body;

use super::connection::Connection;
use super::error::ApiError;
use super::limits::SocketPlace;
use super::site::Visitor;
use super::socket::Socket;
use super::transport::Transport;
use super::{App, AppState};
use crate::by_address::Address;
use crate::hub::{RoomHandle, SocketWriter};
use crate::ids::Access;
use crate::room::CloseCode;

pub async fn upgrade(
    State(app): AppState,
    Extension(visitor): Extension<Visitor>,
    Path(code): Path<String>,
    mut request: Request,
) -> Response {
    match create_response_with_body(&request, Default::default) {
        Ok(response) => {
            app.connections.spawn(open(app.clone(), hyper::upgrade::on(&mut request), code, visitor.address));
            response
        }
        Err(error) => {
            let refusal =
                Refusal::new(Code::BadMessage, format!("This route takes only WebSockets. {error}."));
            // RFC 6455 has a server name its version to a client that asked for another.
            (StatusCode::BAD_REQUEST, [(header::SEC_WEBSOCKET_VERSION, "13")], ApiError(refusal))
                .into_response()
        }
    }
}

/// A browser cannot read the status of a refused upgrade, so every refusal comes after it.
async fn open(app: Arc<App>, upgrade: OnUpgrade, code: String, address: Address) -> Option<()> {
    let parts = upgrade.await.ok()?.downcast::<TokioIo<Connection>>().ok()?;
    let (reader, writer) = parts.io.into_inner().into_stream().into_split();
    let limits = &app.limiter.limits;
    let writer = Arc::new(SocketWriter::new(writer, limits.max_queue_bytes, app.hub.memory().claim(address)));
    let mut transport =
        Transport::new(reader, writer.clone(), parts.read_buf.to_vec(), limits.max_message_bytes);

    match admit(&app, &code, address).await {
        // A task of its own, which need not carry the memory that getting here took.
        Ok((place, room, access)) => {
            drop(app.connections.spawn(Socket::new(app.clone(), transport, room, place).run(access)))
        }
        Err(refusal) => {
            writer.refuse(refusal.clone());
            writer.close(if refusal.code == Code::RoomNotFound {
                CloseCode::Done
            } else {
                CloseCode::TryLater
            });
            // It has no place among the sockets, so it waits for the client only if it can count as a connection.
            if let (Ok(_counted), Ok(_place)) =
                (app.limiter.count_connection(address), app.limiter.place_connection())
            {
                transport.finish_closing().await;
            }
        }
    }
    Some(())
}

async fn admit(
    app: &App,
    code: &str,
    address: Address,
) -> Result<(SocketPlace, RoomHandle, Access), Refusal> {
    let place = app.limiter.place_socket(address)?;
    let _turn = app.limiter.socket_lookups.take(address).await;
    let (ids, access) = app.find_room(code, address).await?;
    Ok((place, app.hub.open(ids)?, access))
}
