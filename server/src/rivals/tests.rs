use std::collections::HashSet;
use std::sync::LazyLock;

use hanoi_race_shared::{Budget, Choice, Key, Move, Play, word_lists};

use super::run::QUICKEST_MOVE_MS;
use super::*;

type Log = Vec<LoggedMove>;

const LEVELS: std::ops::RangeInclusive<u8> = 1..=10;
const RUNS: usize = 60;

/// Runs on one kind of puzzle. Every level plays the same boards.
struct Sample {
    kind: &'static str,
    boards: Vec<Board>,
    by_level: Vec<Vec<Log>>,
}

static SAMPLES: LazyLock<[Sample; 4]> =
    LazyLock::new(|| ["hanoi-3", "hanoi-5", "words-easy", "words-hard"].map(Sample::of));

impl Sample {
    fn of(kind: &'static str) -> Self {
        let boards = boards(kind, RUNS);
        let runs = |level: u8| {
            let seeds = u64::from(level) * 1_000..;
            boards.iter().zip(seeds).map(|(&board, seed)| compose(board, level, seed)).collect()
        };
        Self { kind, by_level: LEVELS.map(runs).collect(), boards }
    }

    fn named(kind: &str) -> &'static Self {
        SAMPLES.iter().find(|sample| sample.kind == kind).unwrap()
    }

    fn logs(&self, level: u8) -> &[Log] {
        &self.by_level[usize::from(level) - 1]
    }

    fn runs(&self, level: u8) -> impl Iterator<Item = (Board, &Log)> {
        self.boards.iter().copied().zip(self.logs(level))
    }

    fn seconds(&self, level: u8) -> f64 {
        median(self.logs(level).iter().map(seconds))
    }

    fn moves(&self, level: u8) -> f64 {
        median(self.logs(level).iter().map(|log| log.len() as f64))
    }

    fn perfect_runs(&self, level: u8) -> usize {
        let shortest = |board: Board| board.solve(&mut Budget::unlimited()).unwrap().len();
        self.runs(level).filter(|&(board, log)| log.len() == shortest(board)).count()
    }
}

fn boards(kind: &str, count: usize) -> Vec<Board> {
    let (choice, today): (Choice, _) = (kind.parse().unwrap(), jiff::civil::Date::MAX);
    let mut seeds = (0..).map(|seed: u32| seed.to_string());
    (0..count).map(|_| Key::draw(&choice, today, || seeds.next().unwrap()).unwrap().board()).collect()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn seconds(log: &Log) -> f64 {
    log.last().unwrap().ms as f64 / 1_000.0
}

/// The time that each move took.
fn gaps(log: &Log) -> Vec<f64> {
    let earlier = std::iter::once(0).chain(log.iter().map(|step| step.ms));
    log.iter().zip(earlier).map(|(step, before)| (step.ms - before) as f64).collect()
}

/// Replays a run, holding it to the rules, and gives the position after each move.
fn replay(board: Board, log: &Log) -> Vec<Board> {
    assert!(log.len() <= MOST_MOVES, "{board}");
    assert!(gaps(log).iter().all(|gap| (QUICKEST_MOVE_MS as f64..35_000.0).contains(gap)), "{board}");
    let mut play = Play::new(board);
    let positions = log.iter().map(|&LoggedMove { from, to, undo, .. }| {
        assert!(!play.board().is_won(), "{board} goes on after a win");
        if undo {
            assert_eq!(play.undo(), Some(Move { from, to }), "{board}");
        } else {
            play.play(Move { from, to }).unwrap();
        }
        play.board()
    });
    let positions: Vec<_> = positions.collect();
    assert!(play.board().is_won(), "{board} is not finished");
    positions
}

fn full_tubes(board: Board) -> Vec<String> {
    board.to_string().split(',').filter(|tube| tube.len() == 4).map(str::to_owned).collect()
}

fn typed(text: &str) -> Board {
    let tubes: Vec<_> = text.split(',').collect();
    serde_json::from_value(serde_json::json!({ "game": "words", "tubes": tubes })).unwrap()
}

#[test]
fn every_level_wins_every_kind_of_board_legally() {
    let towers = (3..=8).flat_map(|disks| [format!("hanoi-{disks}"), format!("hanoi-{disks}-scrambled")]);
    for kind in towers.chain(["words-medium", "words-expert"].map(str::to_owned)) {
        for (board, seed) in boards(&kind, 4).into_iter().zip(0..) {
            for level in LEVELS {
                replay(board, &compose(board, level, seed));
            }
        }
    }
    for sample in &*SAMPLES {
        for (board, log) in LEVELS.flat_map(|level| sample.runs(level)) {
            replay(board, log);
        }
    }
}

#[test]
fn a_rival_that_always_errs_still_finishes_within_the_most_moves() {
    let board = boards("hanoi-8", 1)[0];
    let mut run =
        Run::new(board, Skill { slip: 1.0, wrong_turn: 1.0, longest_stray: 20.0, ..Skill::of(1) }, 0);
    tower::play(&mut run);
    assert!(replay(board, &run.into_log()).len() > MOST_MOVES / 2);
}

#[test]
fn a_seed_gives_one_run_and_two_rivals_of_a_level_differ() {
    for (sample, level) in SAMPLES.iter().flat_map(|sample| [1, 5, 10].map(|level| (sample, level))) {
        let run = |seed| compose(sample.boards[0], level, seed);
        assert_eq!(run(1), run(1));
        assert_ne!(seconds(&run(1)), seconds(&run(2)));
    }
}

/// With `--nocapture`, this prints the table in docs/rivals.md.
#[test]
fn levels_are_evenly_spaced_by_ratio() {
    println!("| level | {} |", SAMPLES.each_ref().map(|sample| format!("`{}`", sample.kind)).join(" | "));
    for level in LEVELS {
        let cell = |sample: &Sample| format!("{:.1} s, {}", sample.seconds(level), sample.moves(level));
        println!("| {level} | {} |", SAMPLES.each_ref().map(cell).join(" | "));
    }
    for sample in &*SAMPLES {
        let even = (sample.seconds(1) / sample.seconds(10)).powf(1.0 / 9.0);
        for level in 1..10 {
            let ratio = sample.seconds(level) / sample.seconds(level + 1);
            assert!((0.85..1.18).contains(&(ratio / even)), "{} at {level}: {ratio} for {even}", sample.kind);
        }
    }
}

#[test]
fn each_level_beats_the_one_two_below_nine_times_in_ten() {
    for (sample, level) in SAMPLES.iter().flat_map(|sample| (3..=10).map(move |level| (sample, level))) {
        let races = sample.logs(level).iter().zip(sample.logs(level - 2));
        let wins = races.filter(|(upper, lower)| seconds(upper) < seconds(lower)).count();
        assert!(wins * 10 >= RUNS * 9, "{} at {level}: {wins} of {RUNS}", sample.kind);
    }
}

/// The child's times are assumptions.
#[test]
fn level_one_loses_to_a_childs_first_try() {
    for (kind, child_seconds) in [("hanoi-3", 40.0), ("hanoi-5", 210.0), ("words-easy", 150.0)] {
        let losses = Sample::named(kind).logs(1).iter().filter(|log| seconds(log) > child_seconds).count();
        assert!(losses * 10 >= RUNS * 9, "{kind}: {losses} of {RUNS}");
    }
}

#[test]
fn level_ten_is_practised_but_not_perfect() {
    let (tower, words) = (Sample::named("hanoi-5"), Sample::named("words-hard"));
    assert!((12.0..20.0).contains(&tower.seconds(10)));
    assert!((RUNS / 3..RUNS * 9 / 10).contains(&tower.perfect_runs(10)));
    assert!((15.0..40.0).contains(&words.seconds(10)));
    assert!(words.perfect_runs(10) < RUNS / 3);
}

#[test]
fn low_levels_wander_and_take_moves_back() {
    for sample in &SAMPLES[1..] {
        assert!(sample.moves(1) > 1.3 * sample.moves(10), "{}", sample.kind);
        assert!(sample.perfect_runs(1) <= RUNS / 20, "{}", sample.kind);
        let undoing = sample.logs(1).iter().filter(|log| log.iter().any(|step| step.undo)).count();
        assert!((RUNS / 5..RUNS).contains(&undoing), "{}: {undoing}", sample.kind);
    }
}

#[test]
fn a_rival_hesitates_before_the_biggest_disk_and_hurries_through_small_piles() {
    let sample = Sample::named("hanoi-5");
    for level in LEVELS {
        let before_biggest = sample.runs(level).map(|(board, log)| {
            let moved = |board: &Board| !board.to_string().split(',').next().unwrap().ends_with('5');
            gaps(log)[replay(board, log).iter().position(moved).unwrap()]
        });
        let usual = median(sample.logs(level).iter().flat_map(gaps));
        assert!(median(before_biggest) > 1.5 * usual, "level {level}");
    }
}

#[test]
fn a_rival_reads_before_its_first_move_and_after_each_word() {
    let (sample, common) = (Sample::named("words-hard"), word_lists(2).unwrap().common);
    let words = |board| full_tubes(board).iter().filter(|word| common.binary_search(word).is_ok()).count();
    for level in [1, 5, 10] {
        let usual = median(sample.logs(level).iter().flat_map(gaps));
        assert!(sample.logs(level).iter().all(|log| log[0].ms as f64 > 1.5 * usual), "level {level}");
        let after_a_word = sample.runs(level).filter_map(|(board, log)| {
            let made = replay(board, log).into_iter().position(|later| words(later) > words(board))?;
            gaps(log).get(made + 1).copied()
        });
        assert!(median(after_a_word) > 2.0 * usual, "level {level}");
    }
}

fn assert_spells_nothing_crude(board: Board, positions: &[Board]) {
    let tubes = |board: Board| Spelling::of(board).unwrap().tubes;
    for tube in positions.iter().flat_map(|&position| tubes(position)) {
        assert!(
            tubes(board).iter().any(|dealt| dealt.ends_with(&tube)) || !Spelling::is_crude(&tube),
            "{board}"
        );
    }
    assert!(!tubes(*positions.last().unwrap()).iter().any(|tube| Spelling::is_crude(tube)), "{board}");
}

#[test]
fn a_rival_finishes_on_common_words_and_spells_no_other_listed_word() {
    let lists = word_lists(2).unwrap();
    let obscure: HashSet<_> = lists.accepted.iter().filter(|word| !lists.common.contains(word)).collect();
    let check = |board: Board, log: &Log| {
        let (dealt, positions) = (full_tubes(board), replay(board, log));
        for word in positions.iter().flat_map(|&position| full_tubes(position)) {
            assert!(dealt.contains(&word) || !obscure.contains(&word), "{board} spells {word}");
        }
        let words = full_tubes(*positions.last().unwrap());
        assert!(words.iter().all(|word| lists.common.contains(word)), "{board} ends on {words:?}");
        assert_spells_nothing_crude(board, &positions);
    };
    for sample in &SAMPLES[2..] {
        LEVELS.flat_map(|level| sample.runs(level)).for_each(|(board, log)| check(board, log));
    }
    // One move from an obscenity, from an obscure win, and from a slur.
    for board in ["HIT,S,BOOK,JUMP,", "OZY,C,JOBS,FITS,", "LUT,S,JUMP,BACK,"].map(typed) {
        for (level, seed) in LEVELS.zip(0..) {
            check(board, &compose(board, level, seed));
        }
    }
}

#[test]
fn a_rival_spells_nothing_crude_on_edition_1s_dailies() {
    let days = jiff::civil::date(2026, 1, 1).series(jiff::Span::new().days(1)).take(365);
    for ((day, level), seed) in days.zip(LEVELS.cycle()).zip(0..) {
        let board = Key::daily(day).board();
        assert_spells_nothing_crude(board, &replay(board, &compose(board, level, seed)));
    }
}

#[test]
fn a_typed_board_may_need_other_words_or_have_no_run() {
    let obscure = typed("ZZAJ,ZZIF,ZZUB,,");
    replay(obscure, &compose(obscure, 5, 0));
    assert_eq!(compose(typed("QQQQ,QQQQ,QQQQ,,"), 5, 0), []);
    assert_eq!(compose(typed("BOOK,JUMP,FITS,,"), 5, 0), []);
}
