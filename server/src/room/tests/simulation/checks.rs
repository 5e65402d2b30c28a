//! What must hold in every history.

use hanoi_race_shared::protocol::{Phase, RaceView, Results, Snapshot, Status, StoppedBy};
use hanoi_race_shared::{Budget, Move, Ranking, stars};

use crate::room::SavedRoom;
use crate::room::outbox::describe;
use crate::room::rules::Stage;
use crate::room::tests::world::{World, follows_from};

#[derive(Debug, Default)]
pub struct Tally {
    pub results: u32,
    pub finishes: u32,
    pub interrupted: u32,
    pub rebuilds: u32,
    pub parked: u32,
    pub later_rounds: u32,
    pub matches_over: u32,
    pub rebuilt_matches: u32,
    pub waits: u32,
    pub caught_by_last_call: u32,
    pub rival_runs: u32,
    pub disqualified: u32,
    pub amended: u32,
    pub self_reported: u32,
    pub renames: u32,
    pub claims: u32,
}

impl Tally {
    pub fn counts(&self) -> Vec<u32> {
        let of_races = [self.results, self.finishes, self.interrupted, self.rebuilds, self.parked];
        let of_matches = [self.later_rounds, self.matches_over, self.rebuilt_matches, self.waits];
        let of_trust = [self.disqualified, self.amended, self.self_reported, self.renames, self.claims];
        [&of_races[..], &of_matches, &of_trust, &[self.caught_by_last_call, self.rival_runs]].concat()
    }
}

/// Once nothing waits to be stored, the snapshot that the messages have built is the rules' own state.
pub fn what_is_told_is_true(World { room, .. }: &World) {
    let (rules, roster) = (&room.rules, room.rules.roster());
    if room.outbox.waiting() == 0 && !matches!(rules.stage(), Stage::Countdown(_)) {
        // At this moment a running clock reads 0, as it does in a description.
        let told = room.outbox.uncovered_snapshot(0);
        let (spectators, saving_delayed) = (room.connections.spectators(), told.saving_delayed);
        let described = describe(rules, told.history.clone());
        assert_eq!(
            told,
            Snapshot { spectators, saving_delayed, next_round_in_ms: told.next_round_in_ms, ..described }
        );
    }
    assert!(roster.seats().len() <= rules.limits().max_players);
    assert!(rules.acting_host().is_none_or(|host| roster.seat(host).is_ok()));
    for seat in roster.seats() {
        assert_eq!(seat.presence().connected, room.connections.of_player(seat.saved.player).is_some());
    }
}

pub fn standings_equal_a_replay(results: &Results, disk: &SavedRoom, tally: &mut Tally) {
    // A room may have stored its next start within the same step.
    let Some(race) = disk.race.as_ref().filter(|race| race.header.number == results.number) else { return };
    assert_eq!(results.standings.len(), race.runs.len());
    let mut scores = Vec::new();
    for standing in &results.standings {
        let run = race.runs.iter().find(|run| run.player == standing.player).unwrap();
        let route: Vec<_> = run.log.iter().map(|logged| Move { from: logged.from, to: logged.to }).collect();
        let board = results.key.board().verify(&route).unwrap();
        let is_won = board.is_won();
        let (moves, ms) = (route.len() as u32, run.log.last().filter(|_| is_won).map(|last| last.ms));
        let earned = if is_won && !standing.disqualified {
            stars(results.key.game(), moves, results.par, results.shortest, run.hinted)
        } else {
            0
        };
        assert!(run.log.is_sorted_by_key(|logged| logged.ms));
        assert_eq!((standing.status == Status::Finished, standing.hinted), (is_won, run.hinted));
        assert_eq!((standing.moves, standing.ms, standing.stars), (moves, ms, earned));
        assert_eq!(standing.stopped_by.is_none(), is_won);
        // Only a solver that is late leaves it unknown.
        match standing.left {
            Some(left) => assert_eq!(left as usize, board.solve(&mut Budget::unlimited()).unwrap().len()),
            None => assert!(!is_won && board.game().needs_search()),
        }
        // The grace after a restart is for people alone.
        let latest =
            if results.interrupted && !run.marks.ghost { u64::MAX } else { race.header.time_out().0 };
        assert!(run.log.iter().all(|logged| (standing.wait_ms..=latest).contains(&logged.ms)));
        assert_eq!(standing.marks.self_reported, run.marks.self_reported);
        assert!(!run.marks.self_reported || results.interrupted);
        assert!(results.boards.iter().all(|last| last.player != run.player || last.board == board));
        tally.disqualified += u32::from(standing.disqualified);
        tally.self_reported += u32::from(run.marks.self_reported);
        tally.waits += u32::from(standing.wait_ms > 0);
        tally.caught_by_last_call += u32::from(standing.stopped_by == Some(StoppedBy::LastCall));
        tally.rival_runs += u32::from(run.marks.is_rival());
        scores.push(match (ms, results.ranking) {
            _ if standing.disqualified => (3, 0, 0),
            (None, _) => (2, 0, 0),
            (Some(ms), Ranking::Fastest) => (u8::from(run.hinted), ms, u64::from(moves)),
            (Some(ms), Ranking::Fewest) => (u8::from(run.hinted), u64::from(moves), ms),
        });
        tally.finishes += u32::from(is_won && !run.marks.ghost);
    }
    assert!(scores.is_sorted());
    for (standing, score) in results.standings.iter().zip(&scores) {
        assert_eq!(standing.rank as usize, 1 + scores.iter().filter(|&other| other < score).count());
    }
    let people = results.standings.iter().filter(|one| !one.marks.bot && !one.marks.ghost);
    let records = people.filter(|one| one.ms.is_some() && !one.hinted && !one.disqualified);
    assert_eq!(results.fewest_found, records.map(|one| one.moves).min());
    tally.results += 1;
    tally.interrupted += u32::from(results.interrupted);
}

/// `all_stored` is whether the crash came with no save and no move on its way to disk.
pub fn nothing_announced_is_lost(told: &Snapshot, rebuilt: &Snapshot, all_stored: bool) {
    assert!(
        told.history
            .first()
            .is_none_or(|results| rebuilt.history.iter().any(|kept| follows_from(kept, results)))
    );
    assert!(!all_stored || told.history == rebuilt.history);
    let started = |snapshot: &Snapshot| match &snapshot.race {
        Some(RaceView::Started { race, .. }) => Some(race.clone()),
        _ => None,
    };
    let is_same_race = started(told).is_some() && started(told) == started(rebuilt);
    assert!(is_same_race || told.phase != Phase::Racing);
    assert!(!all_stored || told.settings == rebuilt.settings);
    if is_same_race {
        let last_call = |snapshot: &Snapshot| match snapshot.race {
            Some(RaceView::Started { last_call, .. }) => last_call,
            _ => None,
        };
        assert!(last_call(rebuilt).is_some() >= last_call(told).is_some());
        assert!(!all_stored || last_call(rebuilt) == last_call(told));
        assert_eq!(told.r#match.is_some(), rebuilt.r#match.is_some());
        assert!(!all_stored || told.r#match == rebuilt.r#match);
    }

    for was in told.players.iter().filter(|player| !player.presence.marks.ghost) {
        // A seat can be gone only by a change that was stored and not yet told.
        let Some(is) = rebuilt.players.iter().find(|is| is.presence.player == was.presence.player) else {
            assert!(!all_stored, "{was:?} is gone");
            continue;
        };
        // The same goes for a name, and for stars, which only a disqualification takes away.
        assert!(!all_stored || (&is.presence.name, is.score) == (&was.presence.name, was.score));
        let mut standings = rebuilt.history.iter().flat_map(|results| &results.standings);
        assert!(
            is.score.stars >= was.score.stars
                || standings.any(|one| one.disqualified && one.player == is.presence.player)
        );
        if is_same_race {
            assert!(
                is.hinted >= was.hinted && is.disqualified >= was.disqualified && is.wait_ms == was.wait_ms
            );
            if all_stored || was.status != Some(Status::Racing) {
                assert_eq!(
                    (is.status, is.moves, is.ms, is.board),
                    (was.status, was.moves, was.ms, was.board)
                );
            }
        }
    }
}
