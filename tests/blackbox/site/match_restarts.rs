//! A match goes on after the whole site has stopped.

use crate::support::*;

#[test]
fn a_match_survives_a_kill_in_a_round() {
    let mut site = Site::with(Evening::FLAGS);
    Evening::in_a_round(&site).assert_survives(&mut site, |site| site.restart(Signal::KILL));
}

#[test]
fn a_match_survives_a_kill_or_a_stop_in_a_break() {
    for signal in [Signal::KILL, Signal::TERM] {
        let mut site = Site::with(Evening::FLAGS);
        Evening::in_a_break(&site).assert_survives(&mut site, |site| site.restart(signal));
    }
}

#[test]
fn a_match_that_was_closed_in_a_break_stays_closed() {
    let mut site = Site::with(Evening::FLAGS);
    let Evening { mut ada, .. } = Evening::in_a_break(&site);
    ada.ask(json!({"type": "end_match"}), "match");
    ada.configure(json!({"puzzle": "hanoi-4"}));
    let closed = ada.view()["match"].clone();
    site.restart(Signal::KILL);
    ada.come_back();
    assert_eq!((&ada.view()["match"], &closed["over"]), (&closed, &json!(true)));

    ada.start();
    ada.ask(json!({"type": "resign"}), "results");
    ada.configure(json!({"match": {"rounds": ["hanoi-3", "hanoi-3", "hanoi-3"]}}));
    site.restart(Signal::KILL);
    ada.come_back();
    assert_eq!(ada.view()["match"], Value::Null);
}
