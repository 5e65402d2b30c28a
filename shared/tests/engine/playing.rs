use hanoi_race_shared::{Budget, Move, Play, review};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{any_key, any_move, board, route, seeded, solved};

#[test]
fn an_illegal_step_is_named_with_its_reason() {
    let illegal = board("OZY,,JOBS,CF,ITS").verify(&route(&[(3, 0), (3, 0), (9, 9)])).unwrap_err();
    assert_eq!(illegal.to_string(), "Step 2 (4→1) is illegal. Tube 1 is full.");
}

#[test]
fn a_review_marks_the_moves_that_came_no_nearer() {
    let run = route(&[(3, 0), (3, 1), (1, 4)]);
    let judged = review(board("OZY,,JOBS,CF,ITS"), &run, &mut Budget::unlimited());
    assert_eq!(judged.left, [2, 1, 1, 0].map(Some));
    assert_eq!(judged.better, [None, Some(Move { from: 3, to: 4 }), None]);
}

#[test]
fn a_review_says_what_it_does_not_know() {
    let start = board("OZY,,JOBS,CF,ITS");
    let starved = review(start, &route(&[(3, 0), (3, 4)]), &mut Budget::new(0));
    assert_eq!((starved.left, starved.better), (vec![None, None, Some(0)], vec![None, None]));

    let broken = review(start, &route(&[(1, 0), (3, 0)]), &mut Budget::unlimited());
    assert_eq!((broken.left, broken.better), (vec![Some(2), None, None], vec![None, None]));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_legal_move_can_be_reversed_and_a_refused_one_changes_nothing(key in any_key(), tries in vec(any_move(), 80)) {
        let mut board = key.board();
        for step in tries {
            let before = board;
            match board.play(step) {
                Ok(()) => prop_assert_eq!(board.verify(&[step.reversed()]), Ok(before)),
                Err(_) => prop_assert_eq!(board, before),
            }
        }
    }

    #[test]
    fn undo_goes_back_one_position_and_counts_as_a_move(
        key in any_key(),
        tries in vec(proptest::option::weighted(0.8, any_move()), 120),
    ) {
        let mut play = Play::new(key.board());
        let mut earlier = Vec::new();
        let mut log = Vec::new();
        for attempt in tries {
            let before = play.board();
            match attempt {
                Some(step) if play.play(step).is_ok() => {
                    earlier.push(before);
                    log.push(step);
                }
                Some(_) => prop_assert_eq!(play.board(), before),
                None => {
                    log.extend(play.undo());
                    prop_assert_eq!(play.board(), earlier.pop().unwrap_or(key.board()));
                }
            }
            prop_assert_eq!(play.moves() as usize, log.len());
        }
        prop_assert_eq!(key.board().verify(&log), Ok(play.board()));
    }

    #[test]
    fn a_review_agrees_with_solving_each_position(key in any_key(), tries in vec(any_move(), 20)) {
        let mut end = key.board();
        let run: Vec<_> = tries.into_iter().filter(|&step| end.play(step).is_ok()).collect();
        let judged = review(key.board(), &run, &mut Budget::unlimited());
        for (played, &step) in run.iter().enumerate() {
            let position = key.board().verify(&run[..played]).unwrap();
            let left = solved(&position).len();
            let gains = |step| solved(&position.verify(&[step]).unwrap()).len() < left;
            prop_assert_eq!(judged.left[played], Some(left as u32));
            let hinted = position.hinted_route(&mut Budget::unlimited()).unwrap().route;
            if hinted.len() == left {
                prop_assert_eq!(judged.better[played].is_some(), left > 0 && !gains(step));
                prop_assert!(judged.better[played].is_none_or(gains));
            } else {
                // Every shortest finish is crude.
                prop_assert_eq!(judged.better[played], Some(hinted[0]).filter(|&hint| hint != step && !gains(step)));
            }
        }
    }
}
