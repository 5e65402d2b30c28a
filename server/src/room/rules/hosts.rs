//! Who is host, and who stands in while the host is away.

use hanoi_race_shared::protocol::{Code, PlayerId, Refusal};

use super::roster::Roster;
use super::{AT_ONCE, Events};
use crate::room::event::{Event, HostChange};
use crate::room::{Moment, Outcome};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hosts {
    pub host: Option<PlayerId>,
    pub stand_in: Option<PlayerId>,
}

/// Whether the role passes on by itself.
#[derive(Clone, Copy, PartialEq)]
pub enum StandInRule {
    Never,
    /// When whoever acts as host has been away for this many milliseconds.
    After(u64),
}

impl Hosts {
    pub fn acting(self) -> Option<PlayerId> {
        self.stand_in.or(self.host)
    }

    pub fn expect_acting(self, player: PlayerId) -> Outcome {
        if self.acting() != Some(player) {
            return Err(Refusal::new(Code::NotHost, "Only the host can do that."));
        }
        Ok(())
    }

    pub fn expect_may_kick(self, by: PlayerId, player: PlayerId) -> Outcome {
        if player == by {
            return Err(Refusal::new(Code::BadMessage, "To give up your own seat, leave."));
        }
        if Some(player) == self.host {
            return Err(Refusal::new(Code::NotHost, "One who stands in for the host cannot kick the host."));
        }
        Ok(())
    }

    pub fn hand_over(&mut self, by: PlayerId, player: PlayerId, events: &mut Events) {
        let hosts = if Some(by) == self.host || Some(player) == self.host {
            Self { host: Some(player), stand_in: None }
        } else {
            // A stand-in can hand over no more than they have.
            Self { stand_in: Some(player), ..*self }
        };
        events.push(Event::HostChosen(self.replace(hosts)));
    }

    /// For the first to come to a room that has no host.
    pub fn appoint(&mut self, player: PlayerId, events: &mut Events) {
        events.push(Event::HostPassedOn(self.replace(Self { host: Some(player), stand_in: None })));
    }

    pub fn review_due(self, roster: &Roster, rule: StandInRule) -> Option<Moment> {
        if self.among(roster, rule) != self { Some(AT_ONCE) } else { self.stand_in_due(roster, rule) }
    }

    pub fn review(&mut self, roster: &Roster, rule: StandInRule, now: Moment, events: &mut Events) {
        let mut hosts = self.among(roster, rule);
        if hosts.stand_in_due(roster, rule).is_some_and(|due| due <= now) {
            hosts.stand_in = roster.longest_present();
        }
        if hosts != *self {
            events.push(Event::HostPassedOn(self.replace(hosts)));
        }
    }

    /// The roles once those who have left are replaced, and a host who is back has taken over.
    fn among(self, roster: &Roster, rule: StandInRule) -> Self {
        let seated = |player: Option<PlayerId>| player.filter(|&player| roster.seat(player).is_ok());
        let (mut host, mut stand_in) = (seated(self.host), seated(self.stand_in));
        if host.is_none() && rule != StandInRule::Never {
            let longest_seated = roster.seats().first().map(|seat| seat.saved.player);
            host = stand_in.take().or(roster.longest_present()).or(longest_seated);
        }
        let is_host_away = host.is_some_and(|host| roster.away_since(host).is_some());
        Self { host, stand_in: stand_in.filter(|_| is_host_away) }
    }

    fn stand_in_due(self, roster: &Roster, rule: StandInRule) -> Option<Moment> {
        match rule {
            StandInRule::Never => None,
            StandInRule::After(grace) => {
                let due = roster.away_since(self.acting()?)? + grace;
                roster.longest_present().map(|_| due)
            }
        }
    }

    fn replace(&mut self, hosts: Self) -> HostChange {
        HostChange { from: std::mem::replace(self, hosts).acting(), to: hosts.acting() }
    }
}
