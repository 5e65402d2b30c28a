//! "Even it up": who starts the next round late, and by how much.
//!
//! Only winners' runs are read. So however slowly somebody loses, nobody waits longer for it.

#[cfg(test)]
mod tests;

use hanoi_race_shared::protocol::{PlayerId, Wait};
use hanoi_race_shared::{Choice, Game, Tier};

use crate::room::Round;

/// In a duel, the part of their own time that a player waits for each round of their lead.
const DUEL_SHARE: f64 = 0.7;

/// The waits above 0, by rising player. At least one of the racers has none.
///
/// `rounds` are the match's earlier rounds, and `next` is the kind of puzzle to come.
pub fn waits(rounds: &[Round], racers: &[PlayerId], next: &Choice) -> Vec<Wait> {
    let leads: Vec<_> = racers.iter().map(|&player| (player, lead(rounds, racers, player))).collect();
    // Above 0 only if players who came and went have beaten each other in a circle.
    let least = leads.iter().map(|&(_, lead)| lead).min().unwrap_or(0);
    // The bigger the field, the closer the runner-up, and the more places a second of waiting costs.
    let share = DUEL_SHARE * 2.0 / racers.len() as f64;
    let wait = |(player, lead): (PlayerId, i32)| {
        let ms = share * f64::from(lead - least) * expected_ms(rounds, player, next)?;
        Some(Wait { player, ms: rounded(ms) })
    };
    let mut waits: Vec<_> = leads.into_iter().filter_map(wait).filter(|wait| wait.ms > 0).collect();
    waits.sort_unstable_by_key(|wait| wait.player);
    waits
}

/// To half a second, which people can read. A shorter wait is kept finer, so that it is not lost.
fn rounded(ms: f64) -> u64 {
    (if ms < 1000.0 { (ms / 10.0).ceil() * 10.0 } else { (ms / 500.0).round() * 500.0 }) as u64
}

/// The most rounds by which a player leads another racer. Only those that both raced count, so what was won
/// before a latecomer came is no lead over the latecomer.
fn lead(rounds: &[Round], racers: &[PlayerId], player: PlayerId) -> i32 {
    let own: Vec<_> = rounds.iter().filter_map(|round| Some((round, round.run_of(player)?.won))).collect();
    if !own.iter().any(|&(_, won)| won) {
        return 0;
    }
    let over = |&other: &PlayerId| {
        let gain =
            |&(round, won): &(&Round, bool)| Some(i32::from(won) - i32::from(round.run_of(other)?.won));
        own.iter().filter_map(gain).sum()
    };
    racers.iter().map(over).max().unwrap_or(0)
}

/// How long a player should need for the next puzzle, at the pace of their wins.
fn expected_ms(rounds: &[Round], player: PlayerId, next: &Choice) -> Option<f64> {
    let win = |round: &Round| {
        let run = round.run_of(player).filter(|run| run.won)?;
        let own_ms = run.finish_ms?.saturating_sub(run.wait_ms);
        // A hinted win says least about a player's pace, and one at the other game says little.
        let doubt = (run.hinted, round.puzzle.game() != next.game());
        Some((doubt, own_ms as f64 / effort(round.puzzle.game(), f64::from(round.shortest))))
    };
    let wins: Vec<_> = rounds.iter().filter_map(win).collect();
    let least_doubt = wins.iter().map(|&(doubt, _)| doubt).min()?;
    let paces: Vec<_> = wins.iter().filter(|win| win.0 == least_doubt).map(|&(_, pace)| pace).collect();
    Some(paces.iter().sum::<f64>() / paces.len() as f64 * effort(next.game(), usual_shortest(next)))
}

/// The work in a puzzle, counted in moves of a tower. The figures are assumptions, like the rivals' pace.
fn effort(game: Game, shortest: f64) -> f64 {
    // Where the way has to be searched for, people read first and think at every move.
    if game.needs_search() { 8.0 + 2.5 * shortest } else { shortest.max(1.0) }
}

fn usual_shortest(choice: &Choice) -> f64 {
    match *choice {
        Choice::Key(ref key) => key.board().left().map_or_else(|| usual_shortest(&key.kind()), f64::from),
        // The biggest disk always has to move, and each of the others two times in three.
        Choice::Scrambled(disks) => (5.0 * 2f64.powi(i32::from(disks) - 1) - 2.0) / 3.0,
        Choice::Words(Tier::Easy) => 6.0,
        Choice::Words(Tier::Medium) | Choice::Daily | Choice::DailyOn(_) => 9.0,
        Choice::Words(Tier::Hard) => 11.0,
        Choice::Words(Tier::Expert) => 13.0,
    }
}
