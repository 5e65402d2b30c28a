//! Who is host, and who stands in while the host is away.

use hanoi_race_shared::protocol::{Code, PlayerId, Refusal};

use super::roster::Roster;
use super::{AT_ONCE, Events, wrong_phase};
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
        self.expect_authority(by, "kick", player)
    }

    /// For a tool that the one who acts as host uses on a player.
    pub fn expect_authority(self, by: PlayerId, verb: &str, player: PlayerId) -> Outcome {
        if Some(player) == self.host && by != player {
            let message = format!("One who stands in for the host cannot {verb} the host.");
            return Err(Refusal::new(Code::NotHost, message));
        }
        Ok(())
    }

    /// The role is open when nobody has it, or whoever acts as host has been away for `hold`.
    pub fn expect_open(self, roster: &Roster, hold: u64, now: Moment) -> Outcome {
        let Some(acting) = self.acting() else { return Ok(()) };
        match roster.away_since(acting).map(|since| (since + hold).saturating_sub(now)) {
            None => Err(wrong_phase("The room has a host.")),
            Some(0) => Ok(()),
            Some(ms) => Err(wrong_phase(&format!(
                "The host is away, and keeps the role for {} more. Their personal link brings them back at once.",
                roughly(ms)
            ))),
        }
    }

    /// A host who is only away gets the role back on their return, so then the player stands in.
    pub fn claim(
        &mut self,
        player: PlayerId,
        roster: &Roster,
        hold: u64,
        now: Moment,
        events: &mut Events,
    ) -> Outcome {
        self.expect_open(roster, hold, now)?;
        let mut members = roster.seats().iter().filter(|seat| !seat.saved.is_stranger);
        if roster.seat(player)?.saved.is_stranger && members.any(|seat| !seat.has_been_away_for(hold, now)) {
            let message = "Those who were in the room before you come first. One of them can take the role, and hand it to you.";
            return Err(Refusal::new(Code::NotHost, message));
        }
        let hosts = match self.host {
            Some(_) => Self { stand_in: Some(player), ..*self },
            None => Self { host: Some(player), stand_in: None },
        };
        events.push(Event::HostChosen(self.replace(hosts)));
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

    /// For the first to come to a room that has no seats.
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

/// Rounded up, in the largest unit that fits.
fn roughly(ms: u64) -> String {
    let units = [("day", 86_400_000), ("hour", 3_600_000)];
    let (unit, length) = units.into_iter().find(|&(_, length)| ms > length).unwrap_or(("minute", 60_000));
    match ms.div_ceil(length) {
        1 => format!("1 {unit}"),
        count => format!("{count} {unit}s"),
    }
}
