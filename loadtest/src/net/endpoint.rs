//! One node's address, and plain HTTP to it.

use std::fmt;
use std::net::Ipv4Addr;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper::{Method, Request, header};
use hyper_util::rt::TokioIo;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpSocket, TcpStream};
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::ServerName;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};
use url::{Position, Url};

use super::Refusal;

pub const DEFAULT_URL: &str = "http://127.0.0.1:8080";
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

static TLS: LazyLock<TlsConnector> = LazyLock::new(|| {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but a load test has no secrets")]
    let config = ClientConfig::builder_with_provider(Arc::new(ring::default_provider()));
    let config = config.with_safe_default_protocol_versions().expect("ring has TLS 1.2 and 1.3");
    Arc::new(config.with_root_certificates(roots).with_no_client_auth()).into()
});

/// The root URL of a node, which may sit under a sub-path.
#[derive(Clone, Debug, PartialEq)]
pub struct Endpoint {
    /// `http` or `https`, ending in a slash.
    root: Url,
    many_addresses: bool,
}

impl FromStr for Endpoint {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let given = Url::parse(text).ok().filter(Url::has_host);
        let given = given.with_context(|| format!("\"{text}\" is not a URL such as {DEFAULT_URL}"))?;
        let scheme = match given.scheme() {
            "http" | "ws" => "http",
            "https" | "wss" => "https",
            other => bail!("the scheme \"{other}\" is not http, https, ws or wss"),
        };
        let host = &given[Position::BeforeHost..Position::AfterPort];
        let path = given.path().trim_end_matches('/');
        Ok(Self { root: Url::parse(&format!("{scheme}://{host}{path}/"))?, many_addresses: false })
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.root.fmt(formatter)
    }
}

impl Endpoint {
    /// Splits a room's link into its endpoint and its play id.
    pub fn of_link(link: &str) -> Result<(Self, String)> {
        let page: Self = link.parse()?;
        let mut parts = page.root.as_str().trim_end_matches('/').rsplitn(3, '/');
        match (parts.next(), parts.next(), parts.next()) {
            (Some(room), Some("r"), Some(root)) => Ok((root.parse()?, room.to_owned())),
            (_, Some("w"), _) => {
                bail!("that is a link to watch; a bot needs the link to play, with /r/ in it")
            }
            _ => bail!("\"{link}\" is not a room's link, such as {DEFAULT_URL}/r/K7M-2QX-9PD"),
        }
    }

    /// For a server on 127.0.0.1. Each connection comes from a loopback address of its own.
    pub fn with_many_addresses(&self) -> Self {
        Self { many_addresses: true, ..self.clone() }
    }

    pub(super) fn socket_url(&self, path: &str) -> String {
        format!("{}{path}", self.root.as_str().replacen("http", "ws", 1))
    }

    pub async fn connect(&self) -> Result<Box<dyn Stream>> {
        let host = self.root[Position::BeforeHost..Position::AfterHost].trim_matches(['[', ']']);
        let port = self.root.port_or_known_default().expect("http and https have default ports");
        let tcp = match self.many_addresses {
            true => connect_from_random_address(port).await,
            false => TcpStream::connect((host, port)).await,
        };
        let tcp = tcp.with_context(|| format!("cannot reach {self}"))?;
        tcp.set_nodelay(true)?;
        // A reset leaves no port in TIME_WAIT, of which a storm would use up every one.
        tcp.set_zero_linger()?;
        if self.root.scheme() == "http" {
            return Ok(Box::new(tcp));
        }
        let secured = TLS.connect(ServerName::try_from(host.to_owned())?, tcp).await;
        Ok(Box::new(secured.with_context(|| format!("TLS with {self} failed"))?))
    }

    pub async fn get(&self, path: &str) -> Result<String> {
        Ok(String::from_utf8(self.request(Method::GET, path, Bytes::new()).await?.into())?)
    }

    pub async fn post<T: DeserializeOwned>(&self, path: &str, body: &impl Serialize) -> Result<T> {
        let reply = self.request(Method::POST, path, serde_json::to_vec(body)?.into()).await?;
        serde_json::from_slice(&reply).with_context(|| format!("{self}{path} gave an unexpected answer"))
    }

    /// The body is read from the server only as fast as it is polled, and is never decompressed.
    pub async fn get_unread(&self, path: &str, encoding: &str) -> Result<Incoming> {
        self.in_time(path, self.send(Method::GET, path, encoding, Bytes::new())).await
    }

    async fn request(&self, method: Method, path: &str, body: Bytes) -> Result<Bytes> {
        let exchange =
            async { Ok(self.send(method, path, "identity", body).await?.collect().await?.to_bytes()) };
        self.in_time(path, exchange).await
    }

    async fn in_time<T>(&self, path: &str, exchange: impl Future<Output = Result<T>>) -> Result<T> {
        let answer = tokio::time::timeout(REQUEST_TIMEOUT, exchange).await;
        answer.map_err(|_| anyhow!("{self}{path} did not answer in {REQUEST_TIMEOUT:?}"))?
    }

    /// When the server says why it refuses, the error is a [`Refusal`].
    async fn send(&self, method: Method, path: &str, encoding: &str, body: Bytes) -> Result<Incoming> {
        let request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.root.path()))
            .header(header::HOST, &self.root[Position::BeforeHost..Position::AfterPort])
            .header(header::CONTENT_TYPE, "application/json")
            .header(header::ACCEPT_ENCODING, encoding)
            .body(Full::new(body))?;
        let stream = TokioIo::new(self.connect().await?);
        let (mut sender, connection) = hyper::client::conn::http1::handshake(stream).await?;
        tokio::spawn(connection);
        let response = sender.send_request(request).await?;
        let status = response.status();
        if status.is_success() {
            return Ok(response.into_body());
        }
        match serde_json::from_slice::<Refusal>(&response.collect().await?.to_bytes()) {
            Ok(refusal) => Err(refusal.into()),
            // A compressed refusal cannot be read, but its status tells its code.
            Err(_) if encoding != "identity" && matches!(status.as_u16(), 429 | 503) => {
                Err(Refusal::busy().into())
            }
            Err(_) => bail!("{self}{path} answered {status}"),
        }
    }
}

/// Linux routes all of 127.0.0.0/8 to loopback.
async fn connect_from_random_address(port: u16) -> std::io::Result<TcpStream> {
    let socket = TcpSocket::new_v4()?;
    socket.bind(([127, 1, fastrand::u8(..), fastrand::u8(..)], 0).into())?;
    socket.connect((Ipv4Addr::LOCALHOST, port).into()).await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_keeps_its_sub_path_and_its_tls() {
        let (endpoint, room) =
            Endpoint::of_link("https://example.org:8443/hanoi/r/K7M-2QX-9PD/?from=qr#top").unwrap();
        assert_eq!(endpoint.socket_url(&format!("ws/{room}")), "wss://example.org:8443/hanoi/ws/K7M-2QX-9PD");
    }

    #[test]
    fn a_socket_url_names_the_same_endpoint() {
        assert_eq!("ws://[::1]:80/a".parse::<Endpoint>().unwrap(), "http://[::1]/a/".parse().unwrap());
    }

    #[test]
    fn a_wrong_link_is_refused_with_the_cause() {
        for (link, cause) in [
            ("http://localhost/w/B4XW9-T2MNC", "link to watch"),
            ("http://localhost/", "not a room's link"),
            ("localhost:8080/r/ABC", "not a URL"),
            ("ftp://localhost/r/ABC", "scheme"),
        ] {
            let error = Endpoint::of_link(link).unwrap_err().to_string();
            assert!(error.contains(cause), "{link}: {error}");
        }
    }
}
