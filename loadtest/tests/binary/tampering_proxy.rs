//! A proxy that changes or drops what a correct server says, to show that the checks can fail.

use anyhow::Result;
use futures::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{accept_async, client_async};

use crate::support::Server;

type Tamper = fn(Value) -> Option<Value>;

/// Returns the proxy's URL.
pub async fn tampering_proxy(server: &Server, tamper: Tamper) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (url, address) = (format!("http://{}", listener.local_addr().unwrap()), server.address().to_owned());
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(forward(client, address.clone(), tamper));
        }
    });
    url
}

async fn forward(mut client: TcpStream, address: String, tamper: Tamper) -> Result<()> {
    let mut server = TcpStream::connect(&address).await?;
    let mut head = [0; 64];
    client.peek(&mut head).await?;
    let head = String::from_utf8_lossy(&head);
    let Some(path) = head.split(' ').nth(1).filter(|path| path.starts_with("/ws/")) else {
        copy_bidirectional(&mut client, &mut server).await?;
        return Ok(());
    };
    let (mut server, _) = client_async(format!("ws://{address}{path}"), server).await?;
    let mut client = accept_async(client).await?;
    loop {
        tokio::select! {
            frame = client.next() => match frame.transpose()? {
                Some(frame) if frame.is_text() => server.send(frame).await?,
                Some(_) => {}
                None => return Ok(()),
            },
            frame = server.next() => match frame.transpose()? {
                Some(Message::Text(text)) => {
                    if let Some(event) = tamper(serde_json::from_str(&text)?) {
                        client.send(Message::text(event.to_string())).await?;
                    }
                }
                Some(_) => {}
                None => return Ok(()),
            },
        }
    }
}
