//! Where the site is, and who is asking: public URL, proxies and origins.

mod refused_origins;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::{HeaderMap, HeaderValue, Uri, header};
use hanoi_race_shared::protocol::SiteInfo;
use ipnet::IpNet;
use url::Url;

use self::refused_origins::RefusedOrigins;
use super::{assets, gzip};
use crate::by_address::Address;

pub struct Site {
    address: SocketAddr,
    public_url: Option<Url>,
    trusted_proxies: Vec<IpNet>,
    allowed_origins: Vec<String>,
    refused_origins: RefusedOrigins,
    ask_word_url: Option<Url>,
}

#[derive(Clone)]
pub struct Visitor {
    pub address: Address,
    pub takes_gzip: bool,
    is_on_this_machine: bool,
    /// The site's root as this visitor reached it. It ends in a slash.
    pub root: Url,
}

pub enum Origin {
    /// One of our own pages, or no page at all.
    Own,
    Allowed(HeaderValue),
    Foreign,
}

impl Site {
    pub fn new(
        address: SocketAddr,
        public_url: Option<Url>,
        trusted_proxies: Vec<IpNet>,
        allowed_origins: Vec<String>,
        ask_word_url: Option<Url>,
    ) -> Self {
        let refused_origins = RefusedOrigins::default();
        Self { address, public_url, trusted_proxies, allowed_origins, refused_origins, ask_word_url }
    }

    /// The first line holds the URL that programs wait for.
    pub fn greeting(&self) -> String {
        let friends = match self.public_url.as_ref().map(Url::to_string).or_else(|| self.network_url()) {
            Some(url) => format!("Friends can open {url}"),
            None => "Only this machine can open it. To let friends in, add --listen 0.0.0.0:8080".to_owned(),
        };
        format!("Hanoi Race is at http://{}\n{friends}", self.local_address())
    }

    fn local_address(&self) -> SocketAddr {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        address
    }

    fn network_url(&self) -> Option<String> {
        let ip = match self.address.ip() {
            ip if ip.is_loopback() => return None,
            ip if !ip.is_unspecified() => ip,
            // Home networks come before 172.16/12, which is most often a container bridge.
            _ => (if_addrs::get_if_addrs().ok()?.iter().filter(|interface| interface.is_oper_up()))
                .filter_map(|interface| if let IpAddr::V4(ip) = interface.ip() { Some(ip) } else { None })
                .filter(|ip| !ip.is_loopback() && !ip.is_link_local())
                .min_by_key(|ip| {
                    [192, 10, 172].iter().position(|&first| first == ip.octets()[0]).unwrap_or(3)
                })?
                .into(),
        };
        Some(format!("http://{}/", SocketAddr::new(ip, self.address.port())))
    }

    /// The network address is only for the machine's own user, so it does not leak through a tunnel.
    pub fn info(&self, visitor: &Visitor) -> SiteInfo {
        let is_local =
            matches!(visitor.root.host_str(), Some("localhost" | "127.0.0.1" | "[::1]" | "0.0.0.0"));
        SiteInfo {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            public_url: self.public_url.as_ref().map(Url::to_string),
            network_url: (is_local && visitor.is_on_this_machine).then(|| self.network_url()).flatten(),
            ask_word_url: self.ask_word_url.as_ref().map(Url::to_string),
        }
    }

    pub fn link(&self, visitor: &Visitor, path: &str) -> String {
        format!("{}{path}", self.public_url.as_ref().unwrap_or(&visitor.root))
    }

    /// Not every proxy strips the sub-path, so it may be there or not.
    pub fn without_sub_path(&self, uri: &Uri) -> Option<Uri> {
        let sub_path = self.public_url.as_ref()?.path().strip_suffix('/').filter(|path| !path.is_empty())?;
        let rest =
            uri.path_and_query()?.as_str().strip_prefix(sub_path).filter(|rest| rest.starts_with('/'))?;
        // The client may have a folder of the same name.
        (!assets::exists(&uri.path()[1..])).then(|| rest.parse().ok())?
    }

    pub fn trusts(&self, peer: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.contains(&peer))
    }

    pub fn visitor(&self, peer: IpAddr, headers: &HeaderMap) -> Visitor {
        let list = |name| {
            let values =
                headers.get_all(name).iter().flat_map(|value| value.to_str().unwrap_or("?").split(','));
            values.map(str::trim)
        };
        // From the right, since a client can write whatever it likes on the left.
        let mut address = peer;
        for hop in list("x-forwarded-for").rev() {
            match hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())) {
                Ok(earlier) if self.trusts(address) => address = IpAddr::to_canonical(&earlier),
                _ => break,
            }
        }
        let forwarded = |name| list(name).next().filter(|_| self.trusts(peer));
        let host = forwarded("x-forwarded-host").or_else(|| list("host").next()).unwrap_or_default();
        // A page's own origin knows of a tunnel's TLS even when the tunnel is not trusted.
        let is_secure = forwarded("x-forwarded-proto") == Some("https")
            || list("origin").next().and_then(|origin| origin.strip_prefix("https://")) == Some(host);
        let root_at = |host: &str| {
            let url = Url::parse(&format!("{}://{host}/", if is_secure { "https" } else { "http" })).ok()?;
            Url::parse(&url.origin().ascii_serialization()).ok().filter(|_| !host.is_empty())
        };
        let root = root_at(host).or_else(|| root_at(&self.local_address().to_string()));
        Visitor {
            address: address.into(),
            takes_gzip: gzip::is_accepted(headers),
            is_on_this_machine: address.is_loopback(),
            root: root.unwrap_or_else(|| "http://localhost/".parse().expect("a URL")),
        }
    }

    /// Whose page is asking. A foreign one is logged, whether it is refused outright or just cannot read the answer.
    pub fn origin(&self, visitor: &Visitor, headers: &HeaderMap) -> Origin {
        let Some(origin) = headers.get(header::ORIGIN) else { return Origin::Own };
        let is_at = |url: &Url| *origin == url.origin().ascii_serialization();
        if is_at(&visitor.root)
            || self.public_url.as_ref().is_some_and(is_at)
            || headers.get("sec-fetch-site").is_some_and(|site| site == "same-origin")
        {
            Origin::Own
        } else if self.allowed_origins.iter().any(|allowed| allowed == "*" || origin == allowed) {
            Origin::Allowed(origin.clone())
        } else {
            self.refused_origins.log_once(origin);
            Origin::Foreign
        }
    }
}
