use hanoi_race_shared::{Board, Budget, SolveError, word_lists};
use proptest::prelude::*;
use proptest::sample::select;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::support::{board, board_in, boards, distances, key, plain, seeded, solved, successors};

/// The length of the engine's route, once it has been played and seen to win.
fn shortest(board: &Board) -> Option<usize> {
    match board.solve(&mut Budget::unlimited()) {
        Ok(route) => {
            assert!(board.verify(&route).unwrap().is_won(), "{board}");
            Some(route.len())
        }
        Err(error) => {
            assert_eq!(error, SolveError::Unsolvable);
            None
        }
    }
}

/// With its edition.
fn scattered(letters: impl Strategy<Value = String>) -> impl Strategy<Value = (u32, Board)> {
    (1..=2u32, letters, any::<u64>()).prop_map(|(edition, letters, seed)| {
        (edition, boards::scattered(edition, &letters, &mut Xoshiro256PlusPlus::seed_from_u64(seed)))
    })
}

/// Of those that both editions accept.
fn three_words() -> impl Strategy<Value = String> {
    let [mut words, second] = [1, 2].map(|edition| word_lists(edition).unwrap().accepted);
    words.retain(|word| second.binary_search(word).is_ok());
    proptest::collection::vec(select(words), 3).prop_map(|words| words.concat())
}

#[test]
fn agrees_with_breadth_first_search_on_shallow_boards() {
    const DEPTH: usize = 5;
    let mut lengths = Vec::new();
    for seed in 0..60 {
        let key = key(&format!("words-easy-e1:{seed}"));
        let route = key.route();
        let start = key.board().verify(&route[..route.len().saturating_sub(seed % 12)]).unwrap();
        let wins = distances(start, DEPTH).into_iter().filter(|(position, _)| position.is_won());
        let nearest = wins.map(|(_, distance)| distance).min();
        assert_eq!(shortest(&start).filter(|&length| length <= DEPTH), nearest, "{start}");
        lengths.push(nearest);
    }
    assert!((0..=DEPTH).all(|length| lengths.contains(&Some(length))) && lengths.contains(&None));
}

#[test]
fn agrees_with_the_plain_solver_on_every_family() {
    for edition in [1, 2] {
        let families =
            [boards::walks(edition, 500), boards::shuffled(edition, 50), boards::anagram_rich(edition, 20)];
        for start in families.concat() {
            assert_eq!(shortest(&start), plain::shortest(edition, &start), "{start}");
        }
    }
}

#[test]
fn a_word_may_be_used_more_than_once() {
    assert_eq!(shortest(&board("AZZ,AZZ,AZZ,JJJ,")), Some(3));
    assert_eq!(shortest(&board("UZZ,UZZ,AZZ,BJB,")), Some(3));
}

#[test]
fn letters_that_make_no_three_words_are_unsolvable() {
    for tubes in ["QQQQ,QQQQ,QQQQ,,", "COZY,JOBS,QXZV,,", "ABCD,EFGH,IJKQ,,"] {
        assert_eq!(board(tubes).solve(&mut Budget::unlimited()), Err(SolveError::Unsolvable), "{tubes}");
    }
}

#[test]
fn a_budget_gives_the_exact_answer_or_none() {
    let start = key("words-expert-e1:demo").board();
    let mut answers = (0..).map(|nodes| start.solve(&mut Budget::new(nodes)));
    assert_eq!(answers.next(), Some(Err(SolveError::OverBudget)));
    let first_answer = answers.find(|answer| *answer != Err(SolveError::OverBudget));
    assert_eq!(first_answer, Some(Ok(start.solve(&mut Budget::unlimited()).unwrap())));
}

#[test]
fn the_hardest_known_board_fits_a_million_nodes() {
    assert_eq!(board_in(1, "WSH,BN,UMA,SI,VG").solve(&mut Budget::new(1_000_000)).unwrap().len(), 19);
}

#[test]
fn following_hints_is_a_shortest_finish() {
    for mut position in boards::walks(1, 20) {
        for _ in 0..solved(&position).len() {
            position.play(position.hint(&mut Budget::unlimited()).unwrap().unwrap()).unwrap();
        }
        assert_eq!(position.hint(&mut Budget::new(0)), Ok(None));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// Only the true distance is 0 at a win and, everywhere else, one more than its least neighbour's.
    #[test]
    fn a_board_is_one_move_further_than_its_nearest_neighbour((_, start) in scattered(three_words())) {
        let nearest = successors(start).map(|(_, next)| shortest(&next).unwrap()).min().unwrap();
        prop_assert_eq!(shortest(&start), Some(if start.is_won() { 0 } else { nearest + 1 }));
    }

    #[test]
    fn the_order_of_the_tubes_makes_no_difference(
        (edition, start) in scattered(three_words()),
        order in Just([0, 1, 2, 3, 4]).prop_shuffle(),
    ) {
        let typed = start.to_string();
        let tubes: Vec<_> = typed.split(',').collect();
        prop_assert_eq!(shortest(&boards::in_edition(edition, &order.map(|tube: usize| tubes[tube]))), shortest(&start));
    }

    /// Repeated letters are where the bound is most delicate. Some of these boards are unsolvable.
    #[test]
    fn agrees_with_the_plain_solver_when_letters_repeat((edition, start) in scattered("[EO]{4}[STLP]{8}|[AEIO]{4}[DMNS]{8}")) {
        prop_assert_eq!(shortest(&start), plain::shortest(edition, &start));
    }
}
