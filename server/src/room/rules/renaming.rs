//! Who may change a name, and where the rules hold one.

use hanoi_race_shared::protocol::{Code, PlayerId, Refusal};

use super::race::{EndedRace, Race};
use super::{Events, Rules, Stage};
use crate::name::Name;
use crate::room::event::Event;
use crate::room::{Match, Outcome, Rename, names_in};

impl Rules {
    pub(super) fn rename(
        &mut self,
        by: PlayerId,
        player: PlayerId,
        typed: &str,
        events: &mut Events,
    ) -> Outcome {
        self.expect_may_rename(by, player)?;
        let most = self.limits.max_name_length;
        let name = Name::parse(typed, most)?.distinct_from(self.roster.names_but(player), most);
        if by != player {
            self.roster.mark_named_by_host(player);
        }
        let rename = Rename { player, name };
        self.set_name(&rename);
        events.push(Event::Renamed(rename));
        Ok(())
    }

    fn expect_may_rename(&self, by: PlayerId, player: PlayerId) -> Outcome {
        let not_host = |message| Err(Refusal::new(Code::NotHost, message));
        // Standing in must not be a way around the host's choice of one's own name.
        let host = if by == player { self.hosts.host } else { self.acting_host() };
        if host == Some(by) {
            if player >= self.roster.next_player() {
                return Err(Refusal::new(Code::NotFound, format!("This room has had no player {player}.")));
            }
            self.hosts.expect_authority(by, "rename", player)
        } else if by != player {
            not_host("Only the host can change another player's name.")
        } else if self.settings.nicknames {
            not_host("This room gives out nicknames, so only the host can change a name.")
        } else if self.roster.seat(player)?.saved.is_named_by_host {
            not_host("The host chose your name, so only the host can change it.")
        } else {
            Ok(())
        }
    }

    pub(super) fn set_name(&mut self, rename: &Rename) {
        self.roster.rename(rename);
        in_match(&mut self.r#match, rename);
        match &mut self.stage {
            Stage::Idle { last } => in_ended_race(last, rename),
            Stage::Countdown(countdown) => {
                rename.apply(countdown.runs.iter_mut().map(|run| (run.player, &mut run.name)));
                rename.apply(countdown.away.iter_mut().map(|one| (one.player, &mut one.name)));
                in_match(&mut countdown.r#match, rename);
                in_ended_race(&mut countdown.last, rename);
            }
            Stage::Starting(race) | Stage::Racing(race) => in_race(race, rename),
            Stage::Ending(ending) => in_race(&mut ending.race, rename),
        }
    }
}

fn in_match(current: &mut Option<Box<Match>>, rename: &Rename) {
    let entrants = current.iter_mut().flat_map(|current| &mut current.entrants);
    rename.apply(entrants.map(|entrant| (entrant.player, &mut entrant.name)));
}

fn in_race(race: &mut Race, rename: &Rename) {
    rename.apply(race.racers.iter_mut().map(|racer| (racer.run.player, &mut racer.run.name)));
    rename.apply(race.header.away.iter_mut().map(|one| (one.player, &mut one.name)));
}

fn in_ended_race(ended: &mut Option<Box<EndedRace>>, rename: &Rename) {
    if let Some(ended) = ended {
        in_race(&mut ended.race, rename);
        rename.apply(names_in(&mut ended.results));
    }
}
