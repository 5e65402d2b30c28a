//! PgBouncer in session mode, in front of one database.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command};

use tempfile::TempDir;

use super::{Database, eventually};

/// It stops when dropped.
pub struct PgBouncer {
    /// What `--database` takes.
    pub location: String,
    child: Child,
    _folder: TempDir,
}

impl PgBouncer {
    /// `settings` are further lines of its `[pgbouncer]` section.
    pub fn before(database: &Database, settings: &str) -> Self {
        let place = database.sql(
            "SELECT format('host=%s port=%s dbname=%s user=%s', host(inet_server_addr()), inet_server_port(),
                current_database(), current_user)",
        );
        // It cannot pick a port, and another process may take the one that we found free.
        (0..10).find_map(|_| Self::try_start(&place, settings)).expect("pgbouncer starts")
    }

    fn try_start(place: &str, settings: &str) -> Option<Self> {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let (folder, port) = (TempDir::new().unwrap(), address.port());
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
        let [ini, log] = ["pgbouncer.ini", "log"].map(|name| folder.path().join(name));
        let lines = format!(
            "[databases]\nraces = {place}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n\
            unix_socket_dir =\nauth_type = any\npool_mode = session\n{settings}\n"
        );
        fs::write(&ini, lines).unwrap();

        let mut command = Command::new("pgbouncer");
        // Debian keeps it off an ordinary user's PATH, and it refuses to run as root.
        command.env("PATH", std::env::var("PATH").unwrap() + ":/usr/sbin");
        if rustix::process::geteuid().is_root() {
            command.args(["--user", "nobody"]);
        }
        let child = command.arg(ini).stderr(fs::File::create(&log).unwrap()).spawn().expect("pgbouncer runs");
        let mut bouncer =
            Self { location: format!("postgres://hanoi@{address}/races"), child, _folder: folder };
        let is_up = eventually("pgbouncer listens or ends", || match bouncer.child.try_wait().unwrap() {
            Some(_) => Some(false),
            None => fs::read_to_string(&log).unwrap().contains("process up").then_some(true),
        });
        is_up.then_some(bouncer)
    }
}

impl Drop for PgBouncer {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
