//! Tower of Hanoi.

use std::ops::RangeInclusive;

use crate::seeded::Seeded;
use crate::{BoardError, Game, IllegalMove, Move};

pub(crate) const PEGS: usize = 3;
pub(crate) const DISKS: RangeInclusive<u8> = 3..=8;
const GOAL: u8 = 2;

/// Each peg is a set of disks, bit 0 the smallest. A peg's order follows from the rules.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Tower([u8; PEGS]);

fn bit(disk: u8) -> u8 {
    1 << (disk - 1)
}

impl Tower {
    pub fn classic(disks: u8) -> Self {
        Self([(1..=disks).map(bit).sum(), 0, 0])
    }

    pub fn scrambled(disks: u8, random: &mut Seeded) -> Self {
        let mut pegs = [0; PEGS];
        for disk in (1..=disks).rev() {
            // The biggest disk never starts on the goal, or the puzzle would be a smaller one.
            pegs[random.pick(if disk == disks { PEGS - 1 } else { PEGS })] |= bit(disk);
        }
        Self(pegs)
    }

    pub fn from_pegs(pegs: &[Vec<u8>]) -> Result<Self, BoardError> {
        let pegs: &[_; PEGS] = pegs.try_into().map_err(|_| BoardError::PegCount(pegs.len()))?;
        let count = pegs.iter().map(Vec::len).sum();
        let disks = u8::try_from(count)
            .ok()
            .filter(|disks| DISKS.contains(disks))
            .ok_or(BoardError::DiskCount(count))?;
        if let Some(size) = (1..=disks).find(|size| !pegs.iter().any(|peg| peg.contains(size))) {
            return Err(BoardError::MissingDisk { disks, size });
        }
        if let Some(pair) = pegs.iter().flat_map(|peg| peg.windows(2)).find(|pair| pair[0] > pair[1]) {
            return Err(BoardError::DiskOrder { disk: pair[0], onto: pair[1] });
        }
        Ok(Self(pegs.each_ref().map(|peg| peg.iter().copied().map(bit).sum())))
    }

    pub fn pegs(self) -> Vec<Vec<u8>> {
        self.0.iter().map(|peg| (1..=self.disks()).filter(|&disk| peg & bit(disk) != 0).collect()).collect()
    }

    fn disks(self) -> u8 {
        (self.0[0] | self.0[1] | self.0[2]).count_ones() as u8
    }

    pub fn top(self, peg: u8) -> Option<u8> {
        let disks = *self.0.get(usize::from(peg))?;
        (disks != 0).then(|| disks.trailing_zeros() as u8 + 1)
    }

    fn peg_of(self, disk: u8) -> u8 {
        self.0.iter().take_while(|&peg| peg & bit(disk) == 0).count() as u8
    }

    /// `step` is between two different pegs that exist.
    pub fn play(&mut self, step: Move) -> Result<(), IllegalMove> {
        let disk = self.top(step.from).ok_or(IllegalMove::Empty { game: Game::Hanoi, stack: step.from })?;
        if let Some(onto) = self.top(step.to).filter(|&onto| onto < disk) {
            return Err(IllegalMove::OntoSmaller { disk, onto });
        }
        self.0[usize::from(step.from)] ^= bit(disk);
        self.0[usize::from(step.to)] ^= bit(disk);
        Ok(())
    }

    /// The first move of each disk that must move before any bigger one, biggest first.
    /// To clear the way for one, all smaller disks gather on the third peg.
    fn errands(self) -> impl Iterator<Item = (u8, Move)> {
        let mut target = GOAL;
        (1..=self.disks()).rev().filter_map(move |disk| {
            let step = Move { from: self.peg_of(disk), to: target };
            (step.from != step.to).then(|| {
                target = PEGS as u8 - step.from - step.to;
                (disk, step)
            })
        })
    }

    /// An errand is one move, and 2^(disk−1) − 1 more to bring the smaller disks after it.
    pub fn left(self) -> u32 {
        self.errands().map(|(disk, _)| u32::from(bit(disk))).sum()
    }

    pub fn hint(self) -> Option<Move> {
        self.errands().last().map(|(_, step)| step)
    }

    pub fn route(mut self) -> Vec<Move> {
        std::iter::from_fn(|| self.hint().filter(|&step| self.play(step).is_ok())).collect()
    }
}
