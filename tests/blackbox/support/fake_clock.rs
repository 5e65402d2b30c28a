//! A wall clock that a test sets, with libfaketime. The monotonic clock stays true.

use std::fs;
use std::process::Command;

use jiff::Timestamp;
use tempfile::TempDir;

use super::{in_repository, run};

pub struct FakeClock {
    folder: TempDir,
    library: String,
}

impl FakeClock {
    /// At the true time.
    pub fn new() -> Self {
        let library = run(&mut Command::new(in_repository("tests/faketime-library")), "");
        let clock = Self { folder: TempDir::new().unwrap(), library: library.succeeded().trim().to_owned() };
        clock.set_offset("+0");
        clock
    }

    pub fn apply_to(&self, command: &mut Command) {
        command
            .env("LD_PRELOAD", &self.library)
            .env("FAKETIME_TIMESTAMP_FILE", self.folder.path().join("clock"));
        command.env("FAKETIME_NO_CACHE", "1").env("FAKETIME_DONT_FAKE_MONOTONIC", "1");
    }

    /// From the true time, like `+1d` or `-1h`.
    pub fn set_offset(&self, offset: &str) {
        let [new, file] = ["new", "clock"].map(|name| self.folder.path().join(name));
        fs::write(&new, offset).and_then(|()| fs::rename(new, file)).unwrap();
    }

    /// Like `2031-01-31T23:50:00Z`. It runs on from there.
    pub fn set(&self, moment: &str) {
        let ahead = moment.parse::<Timestamp>().unwrap().duration_since(Timestamp::now());
        self.set_offset(&format!("{:+}", ahead.as_secs() + 1));
    }
}
