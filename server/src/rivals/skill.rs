//! What each level is like. The figures are assumptions about people, of whom none were measured.

pub const LEVELS: u8 = 10;

#[derive(Clone, Copy)]
pub struct Skill {
    /// A move that needs no thought.
    pub move_ms: f64,
    /// One thought. A pause is some number of these.
    pub thought_ms: f64,
    /// The chance of dropping a piece in the wrong place, at each move.
    pub slip: f64,
    /// The chance of setting off the wrong way, at each choice of where to take a pile of disks.
    pub wrong_turn: f64,
    /// The most moves made before a wrong turn is noticed.
    pub longest_stray: f64,
    /// The height of a pile of disks that is moved from habit.
    pub familiar_disks: f64,
    /// The chance of first building a word that leaves no two others.
    pub false_start: f64,
    /// How many ways to finish a word board are compared.
    pub plans: f64,
    /// How much chance sways each choice in such a plan.
    pub haste: f64,
}

/// Slower than a child's first try.
const FIRST: Skill = Skill {
    move_ms: 2_700.0,
    thought_ms: 4_800.0,
    slip: 0.1,
    wrong_turn: 0.6,
    longest_stray: 5.0,
    familiar_disks: 1.0,
    false_start: 0.4,
    plans: 1.0,
    haste: 5.0,
};

/// A practised player.
const LAST: Skill = Skill {
    move_ms: 510.0,
    thought_ms: 420.0,
    slip: 0.012,
    wrong_turn: 0.05,
    longest_stray: 1.0,
    familiar_disks: 4.0,
    false_start: 0.01,
    plans: 24.0,
    haste: 1.0,
};

impl Skill {
    /// Each figure changes by the same ratio from one level to the next.
    pub fn of(level: u8) -> Self {
        let along = f64::from(level.clamp(1, LEVELS) - 1) / f64::from(LEVELS - 1);
        let between = |first: f64, last: f64| first * (last / first).powf(along);
        Self {
            move_ms: between(FIRST.move_ms, LAST.move_ms),
            thought_ms: between(FIRST.thought_ms, LAST.thought_ms),
            slip: between(FIRST.slip, LAST.slip),
            wrong_turn: between(FIRST.wrong_turn, LAST.wrong_turn),
            longest_stray: between(FIRST.longest_stray, LAST.longest_stray),
            familiar_disks: between(FIRST.familiar_disks, LAST.familiar_disks),
            false_start: between(FIRST.false_start, LAST.false_start),
            plans: between(FIRST.plans, LAST.plans),
            haste: between(FIRST.haste, LAST.haste),
        }
    }
}
