//! A rival at a tower: the shortest way, with hesitations and wrong turns.

use hanoi_race_shared::{Board, Budget, Move};
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::run::Run;

/// Against a plain move, one inside a pile that is moved from habit.
const BURST_EFFORT: f64 = 0.8;
/// The first move is weighed like that of a pile of this height, whatever the tower's.
const FIRST_PILE: u32 = 3;

pub fn play(run: &mut Run) {
    run.think(2.0);
    // The size of the last disk moved. All the smaller ones have to follow it, as a pile.
    let mut last_disk = FIRST_PILE + 1;
    while let Some((step, disk)) = best_move(run.board()) {
        let unfamiliar = |disks: u32| (f64::from(disks) - run.skill.familiar_disks).max(0.0);
        let pile = last_disk - 1;
        let (thoughts, choosing) = (0.5 * unfamiliar(disk) + 0.5 * unfamiliar(pile), pile >= 2);
        let effort = if thoughts > 0.0 { 1.0 } else { BURST_EFFORT };
        run.think(thoughts);
        if choosing && run.errs(run.skill.wrong_turn) {
            take_wrong_turn(run, step);
            last_disk = 1;
        } else {
            run.play_or_slip(step, effort, |_| false);
            last_disk = disk;
        }
    }
}

/// The next move of the shortest finish, and the size of its disk.
fn best_move(board: Board) -> Option<(Move, u32)> {
    let step = board.hint(&mut Budget::new(0)).ok()??;
    // Counting down in binary, the lowest digit that is set names the disk.
    Some((step, board.left()?.trailing_zeros() + 1))
}

/// Takes the right disk to the wrong peg, goes on for a while, and stops to look. Then it either takes all that
/// back or leaves the way home to the caller.
fn take_wrong_turn(run: &mut Run, best: Move) {
    let length = run.random.random_range(1..=run.skill.longest_stray.round() as u32);
    let mut last: Option<Move> = None;
    let mut made = 0;
    while made < length {
        let board = run.board();
        let pegs = 0..board.stack_count();
        let options = pegs
            .clone()
            .flat_map(|from| pegs.clone().map(move |to| Move { from, to }))
            .filter(|&step| last.map_or(step.from == best.from && step != best, |last| step.from != last.to))
            .filter(|&step| board.verify(&[step]).is_ok_and(|after| !after.is_won()));
        let Some(step) = options.choose(&mut run.random) else { break };
        run.play(step, 1.0);
        last = Some(step);
        made += 1;
    }
    run.think(1.5);
    if run.random.random_bool(0.4) {
        (0..made).for_each(|_| run.undo());
    }
}
