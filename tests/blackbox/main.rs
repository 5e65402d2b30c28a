//! Drives the real `hanoi-race` binary over real sockets, in plain JSON, as an outside client would.
//!
//! | variable | meaning |
//! |---|---|
//! | `HANOI_RACE_BIN` | the binary; by default the one that `cargo build` leaves beside these tests |
//! | `HANOI_RACE_TEST_MODE` | what `site::` runs on: `sqlite` (default), `postgres`, or `cluster` of three nodes |
//! | `HANOI_RACE_TEST_POSTGRES`, `HANOI_RACE_TEST_NATS` | shared instances; without them each test starts its own |
//! | `HANOI_RACE_TEST_KILLS` | the length of the crash run |
//! | `HANOI_RACE_TEST_NEW_BIN` | the binary that `cluster::upgrade` changes to; `tests/upgrade` sets it |

mod support;

/// What holds for every site, whatever it runs on.
mod site {
    mod challenges;
    mod coming_back;
    mod consistency;
    mod covered;
    mod crash;
    mod disqualifying;
    mod example;
    mod expiry;
    pub mod fairness;
    mod host_claims;
    mod hosting;
    mod last_call;
    mod league_attempts;
    mod league_members;
    mod leagues;
    mod match_restarts;
    mod matches;
    mod messages;
    mod moves;
    mod names;
    mod outages;
    mod pages;
    mod parking;
    mod puzzles;
    mod racing;
    mod records;
    mod rivals;
    mod rooms;
    mod schemas;
    mod seats;
    mod secrets;
    mod words;
}

/// One process and its SQLite file, as an operator meets them.
mod node {
    mod backups;
    mod clocks;
    mod commands;
    mod damaged_files;
    mod formats;
    mod frames;
    mod greedy;
    mod league_limits;
    mod limits;
    mod monitoring;
    mod postgres;
    mod proxies;
    mod responses;
    mod startup;
    mod storage;
}

/// Several nodes on PostgreSQL and NATS, and what goes wrong with them.
mod cluster {
    mod faults;
    mod links;
    mod matches;
    mod relay;
    mod setup;
    mod upgrade;
}
