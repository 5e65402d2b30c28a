//! Hints, reviews and drawn boards keep to familiar words, and away from crude ones.

use std::sync::LazyLock;

use hanoi_race_shared::{Board, Budget, Choice, Key, Move, Tier, review, word_lists};
use jiff::ToSpan;
use jiff::civil::date;

use crate::support::crude::{CRUDE, short_entries};
use crate::support::{FIRST_E2_DAILY, board_in, boards, plain, seeds_in_band, solved, successors};

const TWO_YEARS: usize = 731;

static FAMILIAR: LazyLock<Vec<String>> = LazyLock::new(|| word_lists(2).unwrap().familiar.unwrap());

fn tubes(board: Board) -> Vec<String> {
    board.to_string().split(',').map(str::to_owned).collect()
}

fn words(board: Board) -> Vec<String> {
    tubes(board).into_iter().filter(|tube| tube.len() == 4).collect()
}

fn is_familiar(board: Board) -> bool {
    words(board).iter().all(|word| FAMILIAR.binary_search(word).is_ok())
}

fn shows_crude_word(board: Board) -> bool {
    words(board).iter().any(|word| CRUDE.contains(word.as_str()))
}

/// Asks for a hint and plays it until the board is won. Gives the moves, and where they end.
fn follow_hints(start: Board) -> (Vec<Move>, Board) {
    let (mut board, mut route) = (start, Vec::new());
    while let Some(step) = board.hint(&mut Budget::unlimited()).unwrap() {
        let hinted = board.hinted_route(&mut Budget::unlimited()).unwrap();
        let (word, end) = (hinted.word.unwrap(), board.verify(&hinted.route).unwrap());
        assert_eq!(hinted.route[0], step, "{board}");
        let count = |board| words(board).iter().filter(|&other| *other == word).count();
        assert!(end.is_won() && count(end) > count(board), "{board} is told to aim for {word}");

        board.play(step).unwrap();
        route.push(step);
        let entered = &tubes(board)[usize::from(step.to)];
        // One short entry ends PASS and its like, and so cannot be avoided.
        let is_short = entered != "ASS" && short_entries().any(|short| short == entered);
        assert!(!CRUDE.contains(entered.as_str()) && !is_short, "{start} is led to {entered}");
        assert!(route.len() < 40, "{start} is led in circles");
    }
    assert!(board.is_won() && !shows_crude_word(board), "{start} is led to {board}");
    (route, board)
}

#[test]
fn hints_meet_no_crude_word_in_two_years_of_edition_1s_dailies() {
    let mut longer = 0;
    for day in FIRST_E2_DAILY.series(-1.day()).skip(1).take(TWO_YEARS) {
        let start = Key::daily(day).board();
        longer += usize::from(follow_hints(start).0.len() > solved(&start).len());
    }
    println!("{longer} of {TWO_YEARS} take longer than the best possible");
    assert!((1..TWO_YEARS / 10).contains(&longer), "{longer}");
}

#[test]
fn hints_are_shortest_and_familiar_in_two_years_of_edition_2s_dailies() {
    for day in FIRST_E2_DAILY.series(1.day()).take(TWO_YEARS) {
        let start = Key::daily(day).board();
        let (route, end) = follow_hints(start);
        assert!(route.len() == solved(&start).len() && is_familiar(end), "{day}: {start} is led to {end}");
    }
}

#[test]
fn a_hint_passes_over_a_crude_route_for_an_equal_clean_one() {
    let start = Key::daily(date(2026, 6, 8)).board();
    assert!(shows_crude_word(start.verify(&solved(&start)).unwrap()));
    assert_eq!(follow_hints(start).0.len(), solved(&start).len());
}

#[test]
fn a_hint_is_as_short_as_clean_words_allow_and_familiar_among_equals() {
    for edition in [1, 2] {
        let mut clean = word_lists(edition).unwrap().accepted;
        clean.retain(|word| !CRUDE.contains(word.as_str()));
        let familiar: Vec<_> =
            clean.iter().filter(|word| FAMILIAR.binary_search(word).is_ok()).cloned().collect();
        let (clean, familiar) = (plain::tubes(&clean), plain::tubes(&familiar));
        let (mut detours, mut improved) = (0, 0);
        for start in boards::walks(edition, 300) {
            let Some(shortest) = plain::shortest_to(&clean, &start) else { continue };
            let route = start.hinted_route(&mut Budget::unlimited()).unwrap().route;
            let end = start.verify(&route).unwrap();
            // The plain solver does not mind what it spells on the way.
            if route.len() > shortest {
                detours += 1;
                continue;
            }
            assert_eq!(route.len(), shortest, "{start}");
            assert_eq!(is_familiar(end), plain::shortest_to(&familiar, &start) == Some(shortest), "{start}");
            improved += usize::from(is_familiar(end) && !is_familiar(start.verify(&solved(&start)).unwrap()));
        }
        assert!(detours <= 3 && improved > 0, "{detours} detours, {improved} improved");
    }
}

#[test]
fn hints_take_apart_a_crude_word_before_it_can_win() {
    for tubes in ["OZY,C,JOBS,SHIT,", "C,OZY,SHIT,OBS,J", "SHIT,,OZY,C,JOBS"] {
        follow_hints(board_in(1, tubes));
    }
}

#[test]
fn no_setters_word_is_crude_so_every_key_has_a_clean_win() {
    for edition in [1, 2] {
        assert!(word_lists(edition).unwrap().common.iter().all(|word| !CRUDE.contains(word.as_str())));
    }
}

#[test]
fn only_one_short_entry_ends_an_ordinary_word() {
    let mut ordinary = word_lists(2).unwrap().accepted;
    ordinary.retain(|word| !CRUDE.contains(word.as_str()));
    let needed = short_entries().filter(|short| ordinary.iter().any(|word| word.ends_with(short)));
    assert_eq!(needed.collect::<Vec<_>>(), ["ASS"]);
}

#[test]
fn letters_with_no_clean_win_still_get_a_hint() {
    let start = board_in(1, "UCK,F,JINX,JINX,");
    assert_eq!(start.hint(&mut Budget::unlimited()), Ok(Some(Move { from: 1, to: 0 })));
}

#[test]
fn a_review_counts_the_true_shortest_and_recommends_the_clean_move() {
    let start = board_in(1, "HIT,S,COZY,JOBS,");
    let hinted = follow_hints(start).0;
    assert!(hinted.len() > 1);
    for (step, _) in successors(start).filter(|(_, next)| !next.is_won()) {
        let judged = review(start, &[step], &mut Budget::unlimited());
        assert_eq!(judged.left[0], Some(1));
        assert_eq!(judged.better, [Some(hinted[0]).filter(|&hint| hint != step)]);
    }
}

fn starts_offensive(board: Board) -> bool {
    shows_crude_word(board)
        || tubes(board).iter().any(|tube| short_entries().any(|short| tube.contains(short)))
}

#[test]
fn edition_2s_daily_is_the_first_seed_that_fits() {
    let familiar = plain::tubes(&FAMILIAR);
    let is_fair = |board: &Board| plain::shortest_to(&familiar, board) == Some(solved(board).len());
    let (mut offensive, mut crude_on_the_way) = (0, 0);
    for day in FIRST_E2_DAILY.series(1.day()).take(TWO_YEARS) {
        let daily = Key::daily(day);
        assert!(is_fair(&daily.board()), "{daily}");
        let passed_over = seeds_in_band(2, day).take_while(|key| *key != daily).map(|key| key.board());
        for board in passed_over.filter(is_fair) {
            *if starts_offensive(board) { &mut offensive } else { &mut crude_on_the_way } += 1;
        }
    }
    println!("passed over: {offensive} for their start, {crude_on_the_way} for their route");
    assert!(offensive > 0 && crude_on_the_way < TWO_YEARS / 100);
}

#[test]
fn no_drawn_board_starts_out_offensive_and_each_has_a_familiar_best() {
    let accepted = word_lists(2).unwrap().accepted;
    let mut seeds = (0..).map(|seed: u32| seed.to_string());
    for (tier, count) in Tier::ALL.into_iter().zip([600, 600, 50, 10]) {
        for _ in 0..count {
            let start =
                Key::draw(&Choice::Words(tier), FIRST_E2_DAILY, || seeds.next().unwrap()).unwrap().board();
            assert!(!shows_crude_word(start), "{start}");
            let mut others = tubes(start).into_iter().filter(|tube| !accepted.contains(tube));
            assert!(others.all(|tube| !short_entries().any(|short| tube.contains(short))), "{start}");
            let route = start.hinted_route(&mut Budget::unlimited()).unwrap().route;
            assert!(
                route.len() == solved(&start).len() && is_familiar(start.verify(&route).unwrap()),
                "{start}"
            );
        }
    }
}
