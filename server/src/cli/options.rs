//! The flags of `serve`. Each is also a `HANOI_RACE_*` variable.

use std::net::IpAddr;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};
use ipnet::IpNet;
use url::Url;

use crate::by_address::Memory;
use crate::hub::{Budgets, HubLimits, Lifetimes, RoomRates};
use crate::room::RoomLimits;
use crate::store::Database;
use crate::web::{Limits, Rates};

#[derive(Args)]
pub struct DatabaseOption {
    /// A SQLite file or a postgres:// URL [default: a file in your data folder]
    #[arg(long, env = "HANOI_RACE_DATABASE", hide_env_values = true, value_name = "FILE|URL")]
    database: Option<String>,
}

impl DatabaseOption {
    pub fn database(&self) -> anyhow::Result<Database> {
        Database::named(self.database.as_deref())
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Args)]
pub struct ServeOptions {
    /// Where to listen. 0.0.0.0:8080 lets other machines in, and port 0 picks a free one
    #[arg(long, env = "HANOI_RACE_LISTEN", default_value = "127.0.0.1:8080", value_name = "HOST:PORT")]
    pub listen: String,
    #[command(flatten)]
    pub store: DatabaseOption,
    /// The address that links are made with, sub-path included [default: the one that each page was opened at]
    #[arg(long, env = "HANOI_RACE_PUBLIC_URL", value_parser = public_url, value_name = "URL")]
    pub public_url: Option<Url>,
    /// Proxies whose X-Forwarded-For, -Host and -Proto are believed
    #[arg(long, env = "HANOI_RACE_TRUSTED_PROXY", value_parser = network, value_delimiter = ',', value_name = "CIDR")]
    pub trusted_proxy: Vec<IpNet>,
    /// Other sites whose pages may use the API and the socket, or * for all
    #[arg(long, env = "HANOI_RACE_ALLOW_ORIGIN", value_parser = origin, value_delimiter = ',', value_name = "ORIGIN")]
    pub allow_origin: Vec<String>,
    /// Where "Ask for a word" leads: a web page or a mailto: address [default: the pages do not offer it]
    #[arg(long, env = "HANOI_RACE_ASK_WORD_URL", value_parser = link, value_name = "URL")]
    pub ask_word_url: Option<Url>,
    /// How logs are written to stderr. RUST_LOG sets their level
    #[arg(long, env = "HANOI_RACE_LOG_FORMAT", default_value = "text")]
    pub log_format: LogFormat,

    #[command(flatten, next_help_heading = "Several servers")]
    pub cluster: ClusterOptions,
    #[command(flatten, next_help_heading = "Times, written like 250ms, 5s, 2m or 30days")]
    times: TimeOptions,
    #[command(flatten, next_help_heading = "Sizes and totals")]
    pub sizes: SizeOptions,
    #[command(flatten, next_help_heading = "Rates")]
    rates: RateOptions,
}

#[derive(Args)]
pub struct ClusterOptions {
    /// Be one server of several. Takes nats:// or tls:// URLs, split by commas, and needs PostgreSQL
    #[arg(long, env = "HANOI_RACE_NATS", hide_env_values = true, value_name = "URL")]
    pub nats: Option<String>,
    /// A root certificate to check NATS by [default: the system's]
    #[arg(long, env = "HANOI_RACE_NATS_CA", requires = "nats", value_name = "FILE")]
    pub nats_ca: Option<PathBuf>,
    /// How long a silent server keeps its rooms
    #[arg(long, env = "HANOI_RACE_LEASE", default_value = "5s", value_parser = some_time, value_name = "TIME")]
    pub lease: Duration,
    /// Waiting to be sent to one other server, before the room with the most is cut off from it
    #[arg(long, env = "HANOI_RACE_MAX_LINK_BYTES", default_value = "67108864", value_name = "N")]
    pub max_link_bytes: NonZero<usize>,
}

#[derive(Args)]
pub struct TimeOptions {
    /// How long an unused room is kept
    #[arg(long, env = "HANOI_RACE_ROOM_TTL", default_value = "30days", value_parser = some_time, value_name = "TIME")]
    room_ttl: Duration,
    /// How long races and challenges are kept
    #[arg(long, env = "HANOI_RACE_RACE_TTL", default_value = "365days", value_parser = some_time, value_name = "TIME")]
    race_ttl: Duration,
    /// How long a league is kept in which nobody joins, plays or changes anything
    #[arg(long, env = "HANOI_RACE_LEAGUE_TTL", default_value = "365days", value_parser = some_time, value_name = "TIME")]
    league_ttl: Duration,
    /// How long the clock must stay ahead, after a jump or a long stop, before anything expires by it
    #[arg(long, env = "HANOI_RACE_CLOCK_SETTLE", default_value = "6h", value_parser = time, value_name = "TIME")]
    clock_settle: Duration,
    /// When the server has stood still for longer than this, its races go on as after a restart
    #[arg(long, env = "HANOI_RACE_MAX_PAUSE", default_value = "3s", value_parser = some_time, value_name = "TIME")]
    max_pause: Duration,
    /// A socket is pinged after this much silence, and dropped within three times as much
    #[arg(long, env = "HANOI_RACE_HEARTBEAT", default_value = "5s", value_parser = some_time, value_name = "TIME")]
    heartbeat: Duration,
    /// How long the host may be away before another player stands in
    #[arg(long, env = "HANOI_RACE_HOST_GRACE", default_value = "30s", value_parser = time, value_name = "TIME")]
    host_grace: Duration,
    /// How long the host may be away before a player can claim the role, and all seats before a newcomer can
    #[arg(long, env = "HANOI_RACE_HOST_HOLD", default_value = "7days", value_parser = time, value_name = "TIME")]
    host_hold: Duration,
    /// How long finishers wait for racers who are away
    #[arg(long, env = "HANOI_RACE_AWAY_GRACE", default_value = "2m", value_parser = time, value_name = "TIME")]
    away_grace: Duration,
    /// How long racers have to come back after a restart
    #[arg(long, env = "HANOI_RACE_RESTART_GRACE", default_value = "15s", value_parser = time, value_name = "TIME")]
    restart_grace: Duration,
    /// How long an empty seat is safe from a newcomer to a full room
    #[arg(long, env = "HANOI_RACE_SEAT_HOLD", default_value = "10m", value_parser = time, value_name = "TIME")]
    seat_hold: Duration,
    /// How long a request's headers may take, and then its body
    #[arg(long, env = "HANOI_RACE_HEADER_TIMEOUT", default_value = "10s", value_parser = some_time, value_name = "TIME")]
    header_timeout: Duration,
    /// How long an HTTP connection is kept between requests
    #[arg(long, env = "HANOI_RACE_IDLE_TIMEOUT", default_value = "75s", value_parser = some_time, value_name = "TIME")]
    idle_timeout: Duration,
    /// How long the reader of an HTTP answer may take none of it
    #[arg(long, env = "HANOI_RACE_WRITE_TIMEOUT", default_value = "30s", value_parser = some_time, value_name = "TIME")]
    write_timeout: Duration,
    /// How long a socket may take to join or watch
    #[arg(long, env = "HANOI_RACE_HELLO_TIMEOUT", default_value = "10s", value_parser = some_time, value_name = "TIME")]
    hello_timeout: Duration,
    /// While work keeps waiting this long for a core, new rooms, seats and spectators are refused; 0s for never
    #[arg(long, env = "HANOI_RACE_MAX_LAG", default_value = "100ms", value_parser = time, value_name = "TIME")]
    max_lag: Duration,
}

#[derive(Args)]
pub struct SizeOptions {
    /// Of one message on the socket
    #[arg(long, env = "HANOI_RACE_MAX_MESSAGE_BYTES", default_value = "4096", value_name = "N")]
    max_message_bytes: NonZero<usize>,
    /// Of one HTTP body
    #[arg(long, env = "HANOI_RACE_MAX_BODY_BYTES", default_value = "262144", value_name = "N")]
    max_body_bytes: NonZero<usize>,
    /// Waiting for one socket, before it is dropped
    #[arg(long, env = "HANOI_RACE_MAX_QUEUE_BYTES", default_value = "1048576", value_name = "N")]
    max_queue_bytes: NonZero<usize>,
    /// In visible characters
    #[arg(long, env = "HANOI_RACE_MAX_NAME_LENGTH", default_value = "24", value_name = "N")]
    max_name_length: NonZero<usize>,
    /// Of one player in one race
    #[arg(long, env = "HANOI_RACE_MAX_MOVES", default_value = "5000", value_name = "N")]
    max_moves: NonZero<u32>,
    /// In one room
    #[arg(long, env = "HANOI_RACE_MAX_PLAYERS", default_value = "64", value_name = "N")]
    max_players: NonZero<usize>,
    /// In one room
    #[arg(long, env = "HANOI_RACE_MAX_SPECTATORS", default_value = "10000", value_name = "N")]
    max_spectators: u32,
    /// In this server's memory at once
    #[arg(long, env = "HANOI_RACE_MAX_ROOMS", default_value = "50000", value_name = "N")]
    max_rooms: NonZero<usize>,
    /// Of memory, for rooms with their moves and for what waits for slow sockets
    #[arg(long, env = "HANOI_RACE_MAX_HELD_BYTES", default_value = "2147483648", value_name = "N")]
    max_held_bytes: NonZero<usize>,
    /// On this server; fewer if its limit of open files is lower
    #[arg(long, env = "HANOI_RACE_MAX_SOCKETS", default_value = "100000", value_name = "N")]
    max_sockets: NonZero<usize>,
    /// Of plain HTTP, on this server; fewer if its limit of open files is lower
    #[arg(long, env = "HANOI_RACE_MAX_CONNECTIONS", default_value = "30000", value_name = "N")]
    max_connections: NonZero<usize>,
    /// Of memory, for big HTTP requests and answers that are under way
    #[arg(long, env = "HANOI_RACE_MAX_HTTP_BYTES", default_value = "67108864", value_name = "N")]
    max_http_bytes: NonZero<usize>,
    /// Requests that may wait to read past races and challenges
    #[arg(long, env = "HANOI_RACE_HISTORY_QUEUE", default_value = "2048", value_name = "N")]
    history_queue: NonZero<usize>,
    /// Jobs that may wait for the word solver, from rooms and from the API each
    #[arg(long, env = "HANOI_RACE_SOLVER_QUEUE", default_value = "128", value_name = "N")]
    pub solver_queue: NonZero<usize>,
    /// Positions that the word solver may search for one request
    #[arg(long, env = "HANOI_RACE_SOLVER_BUDGET", default_value = "5000000", value_name = "N")]
    pub solver_budget: NonZero<u64>,
}

#[derive(Args)]
pub struct RateOptions {
    /// Lift the limits below, for load tests
    #[arg(long, env = "HANOI_RACE_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    no_rate_limits: bool,
    /// Open at once, from one IPv4 address or IPv6 /64
    #[arg(long, env = "HANOI_RACE_MAX_SOCKETS_PER_ADDRESS", default_value = "512", value_name = "N")]
    max_sockets_per_address: NonZero<usize>,
    /// One address's share of --max-held-bytes
    #[arg(
        long,
        env = "HANOI_RACE_MAX_HELD_BYTES_PER_ADDRESS",
        default_value = "134217728",
        value_name = "N"
    )]
    max_held_bytes_per_address: NonZero<usize>,
    /// One address's share of --max-http-bytes
    #[arg(long, env = "HANOI_RACE_MAX_HTTP_BYTES_PER_ADDRESS", default_value = "20971520", value_name = "N")]
    max_http_bytes_per_address: NonZero<usize>,
    /// HTTP requests from one address
    #[arg(long, env = "HANOI_RACE_REQUESTS_PER_MINUTE", default_value = "60000", value_name = "N")]
    requests_per_minute: NonZero<u64>,
    /// In one address's HTTP bodies, both ways, before compression
    #[arg(long, env = "HANOI_RACE_HTTP_BYTES_PER_MINUTE", default_value = "1073741824", value_name = "N")]
    http_bytes_per_minute: NonZero<u64>,
    /// Messages a second on one socket
    #[arg(long, env = "HANOI_RACE_MESSAGE_RATE", default_value = "50", value_name = "N")]
    message_rate: NonZero<u32>,
    /// Messages at once on one socket
    #[arg(long, env = "HANOI_RACE_MESSAGE_BURST", default_value = "300", value_name = "N")]
    message_burst: NonZero<u32>,
    /// Messages on all of one address's sockets, and moves in its new challenges
    #[arg(long, env = "HANOI_RACE_MESSAGES_PER_MINUTE", default_value = "240000", value_name = "N")]
    messages_per_minute: NonZero<u64>,
    /// Joins, Readys and other changes to rooms and leagues from one address
    #[arg(long, env = "HANOI_RACE_CHANGES_PER_MINUTE", default_value = "6000", value_name = "N")]
    changes_per_minute: NonZero<u64>,
    /// Sent to all of one address's sockets
    #[arg(long, env = "HANOI_RACE_SOCKET_BYTES_PER_MINUTE", default_value = "1073741824", value_name = "N")]
    socket_bytes_per_minute: NonZero<u64>,
    /// Duels that one address starts; a race with more racers or with long ghosts counts as several
    #[arg(long, env = "HANOI_RACE_STARTS_PER_MINUTE", default_value = "1200", value_name = "N")]
    starts_per_minute: NonZero<u64>,
    /// The same, for all addresses together
    #[arg(long, env = "HANOI_RACE_TOTAL_STARTS_PER_MINUTE", default_value = "60000", value_name = "N")]
    total_starts_per_minute: NonZero<u64>,
    /// Rooms that one address has loaded into memory; a big one counts as several
    #[arg(long, env = "HANOI_RACE_LOADS_PER_MINUTE", default_value = "3000", value_name = "N")]
    loads_per_minute: NonZero<u64>,
    /// New rooms and leagues from one address; as many new challenges, and twice as many attempts in leagues
    #[arg(long, env = "HANOI_RACE_ROOMS_PER_MINUTE", default_value = "120", value_name = "N")]
    rooms_per_minute: NonZero<u32>,
    /// Room and league codes from one address that lead nowhere
    #[arg(long, env = "HANOI_RACE_WRONG_CODES_PER_MINUTE", default_value = "120", value_name = "N")]
    wrong_codes_per_minute: NonZero<u32>,
    /// Requests from one address that need the solver
    #[arg(long, env = "HANOI_RACE_SOLVES_PER_MINUTE", default_value = "600", value_name = "N")]
    solves_per_minute: NonZero<u32>,
}

impl ServeOptions {
    pub fn lifetimes(&self) -> Lifetimes {
        let TimeOptions { room_ttl, race_ttl, league_ttl, clock_settle, .. } = self.times;
        Lifetimes { room: room_ttl, race: race_ttl, league: league_ttl, clock_settle }
    }

    pub fn hub_limits(&self) -> HubLimits {
        let rates = Some(&self.rates).filter(|rates| !rates.no_rate_limits);
        let held_per_address = rates.map_or(usize::MAX, |rates| rates.max_held_bytes_per_address.get());
        HubLimits {
            room: self.room_limits(),
            max_rooms: self.sizes.max_rooms.get(),
            budgets: Budgets::new(
                Memory::new(self.sizes.max_held_bytes.get(), held_per_address),
                rates.map(|rates| RoomRates {
                    starts_per_minute: rates.starts_per_minute,
                    total_starts_per_minute: rates.total_starts_per_minute,
                    loads_per_minute: rates.loads_per_minute,
                }),
            ),
            max_pause: self.times.max_pause,
        }
    }

    fn room_limits(&self) -> RoomLimits {
        let (sizes, times) = (&self.sizes, &self.times);
        let ms = |time: Duration| time.as_millis() as u64;
        RoomLimits {
            max_players: sizes.max_players.get(),
            max_spectators: sizes.max_spectators,
            max_moves: sizes.max_moves.get(),
            max_name_length: sizes.max_name_length.get(),
            hello_timeout: ms(times.hello_timeout),
            host_grace: ms(times.host_grace),
            host_hold: ms(times.host_hold),
            away_grace: ms(times.away_grace),
            restart_grace: ms(times.restart_grace),
            seat_hold: ms(times.seat_hold),
        }
    }

    pub fn limits(&self, open_files: usize) -> Limits {
        let (sizes, times, rates) = (&self.sizes, &self.times, &self.rates);
        Limits {
            max_message_bytes: sizes.max_message_bytes.get(),
            max_body_bytes: sizes.max_body_bytes.get(),
            max_queue_bytes: sizes.max_queue_bytes.get(),
            // Some files are kept for pages, refusals and the database.
            max_sockets: sizes.max_sockets.get().min(open_files - (open_files / 4).min(256)),
            max_connections: sizes.max_connections.get().min(open_files),
            max_http_bytes: sizes.max_http_bytes.get(),
            history_queue: sizes.history_queue.get(),
            heartbeat: times.heartbeat,
            header_timeout: times.header_timeout,
            idle_timeout: times.idle_timeout,
            write_timeout: times.write_timeout,
            max_lag: times.max_lag,
            rates: (!rates.no_rate_limits).then_some(Rates {
                sockets_per_address: rates.max_sockets_per_address.get(),
                http_bytes_per_address: rates.max_http_bytes_per_address.get(),
                requests_per_minute: rates.requests_per_minute,
                http_bytes_per_minute: rates.http_bytes_per_minute,
                messages_per_second: rates.message_rate,
                message_burst: rates.message_burst,
                rooms_per_minute: rates.rooms_per_minute,
                wrong_codes_per_minute: rates.wrong_codes_per_minute,
                solves_per_minute: rates.solves_per_minute,
                messages_per_minute: rates.messages_per_minute,
                changes_per_minute: rates.changes_per_minute,
                socket_bytes_per_minute: rates.socket_bytes_per_minute,
            }),
        }
    }
}

fn time(text: &str) -> Result<Duration, String> {
    let time = humantime::parse_duration(text).map_err(|error| error.to_string())?;
    if time > Duration::from_hours(24 * 366 * 100) {
        Err("it must be 100 years at most".into())
    } else {
        Ok(time)
    }
}

fn some_time(text: &str) -> Result<Duration, String> {
    time(text)
        .and_then(|time| if time.as_millis() > 0 { Ok(time) } else { Err("it must be 1ms at least".into()) })
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    (text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from)))
        .map_err(|_| "it must be an address like 127.0.0.1 or a network like 10.0.0.0/8")
}

fn web_url(text: &str) -> Option<Url> {
    Url::parse(text.trim()).ok().filter(|url| {
        let is_bare = url.query().is_none() && url.fragment().is_none() && url.username().is_empty();
        is_bare && url.password().is_none() && matches!(url.scheme(), "http" | "https")
    })
}

/// Ends in a slash, so that links can be joined to it.
fn public_url(text: &str) -> Result<Url, &'static str> {
    let mut url = web_url(text)
        .ok_or("it must be a URL like https://example.org/hanoi/, with nothing after the path")?;
    url.set_path(&format!("{}/", url.path().trim_end_matches('/')));
    Ok(url)
}

fn link(text: &str) -> Result<Url, &'static str> {
    let leads_somewhere = |url: &Url| match url.scheme() {
        "mailto" => url.path().contains('@'),
        scheme => matches!(scheme, "http" | "https"),
    };
    (Url::parse(text.trim()).ok().filter(leads_somewhere))
        .ok_or("it must be a URL like https://example.org/words or mailto:words@example.org")
}

fn origin(text: &str) -> Result<String, &'static str> {
    match web_url(text).filter(|url| url.path() == "/") {
        Some(url) => Ok(url.origin().ascii_serialization()),
        None if text == "*" => Ok(text.to_owned()),
        None => Err("it must be an origin like https://example.org, with no path, or *"),
    }
}
