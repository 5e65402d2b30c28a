//! A plain IDA*, which shares no code with the engine's solver: the tests' cross-check and the
//! benchmark's baseline. It lists the word triples naively and takes the arrangements one at a time.

use std::sync::LazyLock;

use hanoi_race_shared::{Board, word_lists};

/// Bottom first.
#[derive(Clone, Copy, Default)]
pub struct Tube {
    letters: [u8; 4],
    height: usize,
}

type Tubes = [Tube; 5];
type Counts = [u8; 26];

/// By edition.
static ACCEPTED: LazyLock<[Vec<Tube>; 2]> =
    LazyLock::new(|| [1, 2].map(|edition| tubes(&word_lists(edition).unwrap().accepted)));

pub fn tubes(words: &[String]) -> Vec<Tube> {
    words.iter().map(|word| tube(word)).collect()
}

fn tube(top_first: &str) -> Tube {
    let mut letters = [0; 4];
    for (place, letter) in letters.iter_mut().zip(top_first.bytes().rev()) {
        *place = letter - b'A';
    }
    Tube { letters, height: top_first.len() }
}

/// The length of a word board's shortest route, or `None` if it has none.
pub fn shortest(edition: u32, board: &Board) -> Option<usize> {
    shortest_to(&ACCEPTED[edition as usize - 1], board)
}

/// The same, where only `words` win.
pub fn shortest_to(words: &[Tube], board: &Board) -> Option<usize> {
    let mut start: Tubes = board.to_string().split(',').map(tube).collect::<Vec<_>>().try_into().ok()?;
    let goals: Vec<_> =
        arrangements(words, &start).into_iter().map(|goal| (unsettled(&start, &goal), goal)).collect();
    let nearest = goals.iter().map(|&(bound, _)| bound).min()?;
    (nearest..).find(|&length| {
        goals.iter().any(|(bound, goal)| *bound <= length && reaches(&mut start, goal, *bound, length, None))
    })
}

fn without(mut counts: Counts, word: &Tube) -> Option<Counts> {
    for letter in word.letters {
        counts[usize::from(letter)] = counts[usize::from(letter)].checked_sub(1)?;
    }
    Some(counts)
}

fn arrangements(words: &[Tube], start: &Tubes) -> Vec<Tubes> {
    let mut all = [0; 26];
    for &letter in start.iter().flat_map(|tube| &tube.letters[..tube.height]) {
        all[usize::from(letter)] += 1;
    }
    let words: Vec<_> = words.iter().filter(|word| without(all, word).is_some()).collect();
    let mut goals = Vec::new();
    for (first, a) in words.iter().enumerate() {
        let Some(eight) = without(all, a) else { continue };
        for (second, b) in words.iter().enumerate().skip(first) {
            let Some(four) = without(eight, b) else { continue };
            for c in words[second..].iter().filter(|c| without(four, c).is_some()) {
                goals.extend(placings([**a, **b, **c]));
            }
        }
    }
    goals
}

fn placings([a, b, c]: [Tube; 3]) -> impl Iterator<Item = Tubes> {
    let tubes = (0..125).map(|code| (code / 25, code / 5 % 5, code % 5));
    tubes.filter(|(x, y, z)| x != y && y != z && x != z).map(move |(x, y, z)| {
        let mut goal = Tubes::default();
        (goal[x], goal[y], goal[z]) = (a, b, c);
        goal
    })
}

fn unsettled_in(tube: &Tube, goal: &Tube) -> usize {
    let shared = 0..tube.height.min(goal.height);
    tube.height - shared.take_while(|&level| tube.letters[level] == goal.letters[level]).count()
}

/// Each tile above a tube's settled bottom must move at least once.
fn unsettled(tubes: &Tubes, goal: &Tubes) -> usize {
    tubes.iter().zip(goal).map(|(tube, goal)| unsettled_in(tube, goal)).sum()
}

fn shift(tubes: &mut Tubes, from: usize, to: usize) {
    tubes[from].height -= 1;
    tubes[to].letters[tubes[to].height] = tubes[from].letters[tubes[from].height];
    tubes[to].height += 1;
}

/// No tile moves twice running, so nothing is taken from `just_filled`.
fn reaches(tubes: &mut Tubes, goal: &Tubes, bound: usize, left: usize, just_filled: Option<usize>) -> bool {
    if bound == 0 {
        return true;
    }
    for from in 0..5 {
        if tubes[from].height == 0 || just_filled == Some(from) {
            continue;
        }
        for to in 0..5 {
            if to == from || tubes[to].height == 4 {
                continue;
            }
            let both =
                |tubes: &Tubes| unsettled_in(&tubes[from], &goal[from]) + unsettled_in(&tubes[to], &goal[to]);
            let elsewhere = bound - both(tubes);
            shift(tubes, from, to);
            let bound = elsewhere + both(tubes);
            let found = bound < left && reaches(tubes, goal, bound, left - 1, Some(to));
            shift(tubes, to, from);
            if found {
                return true;
            }
        }
    }
    false
}
