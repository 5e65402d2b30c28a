//! A run in the making: the rival's board, clock and log.

use std::ops::Range;

use hanoi_race_shared::protocol::LoggedMove;
use hanoi_race_shared::{Board, Move, Play};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::MOST_MOVES;
use super::skill::Skill;

/// No hand is quicker.
pub const QUICKEST_MOVE_MS: u64 = 250;

/// A rival that sat still for longer would seem to have left, so it thinks on over its next moves.
const LONGEST_PAUSE_MS: Range<f64> = 12_000.0..22_000.0;

/// Each spread is the standard deviation of the logarithm of a time.
const FORM_SPREAD: f64 = 0.07;
const MOVE_SPREAD: f64 = 0.18;
const THOUGHT_SPREAD: f64 = 0.35;

/// Mistakes stop this far short of [`MOST_MOVES`]: the longest finish, of 255 moves, and the longest mistake.
const MOVES_IN_HAND: usize = 300;

pub type Random = Xoshiro256PlusPlus;

pub struct Run {
    pub skill: Skill,
    pub random: Random,
    /// Stretches every time in this run, as on a good or a bad day.
    form: f64,
    play: Play,
    log: Vec<LoggedMove>,
    /// The thinking that is yet to go on the clock.
    pause_ms: f64,
}

impl Run {
    pub fn new(board: Board, skill: Skill, seed: u64) -> Self {
        let mut random = Random::seed_from_u64(seed);
        let form = near_one(&mut random, FORM_SPREAD);
        Self { skill, random, form, play: Play::new(board), log: Vec::new(), pause_ms: 0.0 }
    }

    pub fn board(&self) -> Board {
        self.play.board()
    }

    pub fn into_log(self) -> Vec<LoggedMove> {
        self.log
    }

    /// Whether the rival makes a mistake that has this chance.
    pub fn errs(&mut self, chance: f64) -> bool {
        self.log.len() + MOVES_IN_HAND < MOST_MOVES && self.random.random_bool(chance)
    }

    pub fn think(&mut self, thoughts: f64) {
        self.pause_ms += thoughts * self.skill.thought_ms * near_one(&mut self.random, THOUGHT_SPREAD);
    }

    /// Makes a legal move, in about `effort` times the time of a plain one.
    pub fn play(&mut self, step: Move, effort: f64) {
        self.play.play(step).expect("a rival chooses among legal moves");
        self.record(step, effort, false);
    }

    pub fn undo(&mut self) {
        if let Some(step) = self.play.undo() {
            // One button is quicker than two stacks.
            self.record(step, 0.7, true);
        }
    }

    /// Makes a move, but now and then drops the piece in the wrong place first, and then takes that back or
    /// carries the piece on. It never slips into a position that is won, or that `avoids` picks out.
    pub fn play_or_slip(&mut self, step: Move, effort: f64, avoids: impl Fn(Board) -> bool) {
        if !self.errs(self.skill.slip) {
            return self.play(step, effort);
        }
        let before = self.board();
        let wrong = Move { from: step.from, to: self.random.random_range(..before.stack_count()) };
        if wrong == step || !before.verify(&[wrong]).is_ok_and(|after| !after.is_won() && !avoids(after)) {
            return self.play(step, effort);
        }
        self.play(wrong, effort);
        self.think(0.8);
        if self.random.random_bool(0.5) && !avoids(before) {
            self.undo();
            self.play(step, 1.0);
        } else {
            self.play(Move { from: wrong.to, to: step.to }, 1.0);
        }
    }

    fn record(&mut self, Move { from, to }: Move, effort: f64, undo: bool) {
        let moving_ms = effort * self.skill.move_ms * near_one(&mut self.random, MOVE_SPREAD);
        let pause_ms = self.pause_ms.min(self.random.random_range(LONGEST_PAUSE_MS));
        self.pause_ms -= pause_ms;
        let taken_ms = (pause_ms + moving_ms) * self.form;
        let ms = self.log.last().map_or(0, |last| last.ms) + QUICKEST_MOVE_MS.max(taken_ms as u64);
        self.log.push(LoggedMove { from, to, ms, undo });
    }
}

/// A factor whose logarithm is bell-shaped, and never beyond three times `spread`.
fn near_one(random: &mut Random, spread: f64) -> f64 {
    let bell: f64 = (0..3).map(|_| random.random_range(-1.0..1.0)).sum();
    (spread * bell).exp()
}
