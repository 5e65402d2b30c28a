//! HTTP on a bare connection, for clients that stall, linger or line requests up.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use socket2::{Domain, Socket, Type};

use super::PATIENCE;

pub struct RawHttp(BufReader<TcpStream>);

impl RawHttp {
    /// It takes little before it is read, so a server soon has to wait for it.
    pub fn connect(address: SocketAddr) -> Self {
        // A crowd of these needs more than the usual 1,024 files.
        let maximum = getrlimit(Resource::Nofile).maximum;
        let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.set_recv_buffer_size(4096).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.connect(&address.into()).unwrap();
        Self(BufReader::with_capacity(1024, socket.into()))
    }

    /// A connection that has asked for `path`, and read nothing.
    pub fn asking(address: SocketAddr, path: &str, headers: &[(&str, &str)]) -> Self {
        let mut connection = Self::connect(address);
        connection.ask(path, headers);
        connection
    }

    pub fn ask(&mut self, path: &str, headers: &[(&str, &str)]) {
        let headers: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        self.send(&format!("GET {path} HTTP/1.1\r\nhost: test\r\n{headers}\r\n"));
    }

    pub fn send(&mut self, text: &str) {
        // A refusal may close the connection first, and is then still there to be read.
        let _ = self.0.get_mut().write_all(text.as_bytes());
    }

    /// Passes over what is left of the last answer, and reads the next one's first line.
    #[track_caller]
    pub fn status(&mut self) -> u16 {
        let mut lines = (&mut self.0).lines().map(|line| line.expect("an answer"));
        let status = lines.find_map(|line| line.split_once("HTTP/1.1 ")?.1[..3].parse().ok());
        status.expect("an answer before the close")
    }

    /// Whether there was more to read.
    pub fn read_some(&mut self) -> bool {
        self.0.read(&mut [0; 64 * 1024]).is_ok_and(|bytes| bytes > 0)
    }

    /// All that comes before the server closes the connection.
    #[track_caller]
    pub fn rest(&mut self) -> String {
        let mut rest = Vec::new();
        if let Err(error) = self.0.read_to_end(&mut rest) {
            assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset, "the connection was left open");
        }
        String::from_utf8_lossy(&rest).into_owned()
    }

    /// Tells without reading.
    pub fn was_reset(&self) -> bool {
        self.0.get_ref().take_error().unwrap().is_some()
    }
}
