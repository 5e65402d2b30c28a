use hanoi_race_shared::{Finish, Game, Ranking, stars};

#[test]
fn a_hint_caps_the_round_at_two_stars() {
    assert_eq!([7, 10, 11].map(|moves| stars(Game::Hanoi, moves, 7, 7, true)), [2, 2, 1]);
    assert_eq!([9, 28, 29].map(|moves| stars(Game::Words, moves, 28, 9, true)), [2, 2, 1]);
}

#[test]
fn three_word_stars_take_half_again_the_shortest_and_par_too() {
    assert_eq!([15, 16].map(|moves| stars(Game::Words, moves, 28, 10, false)), [3, 2]);
    assert_eq!([10, 11].map(|moves| stars(Game::Words, moves, 10, 10, false)), [3, 1]);
}

#[test]
fn hinted_finishers_follow_the_unhinted_and_the_rest_share_the_last_rank() {
    let finish = |moves, ms, hinted| Some(Finish { moves, ms, hinted });
    let racers = [None, finish(7, 1, true), finish(50, 900, false), None, finish(7, 1, true)];
    for ranking in [Ranking::Fastest, Ranking::Fewest] {
        assert_eq!(ranking.ranks(&racers), [4, 2, 1, 4, 2]);
    }
}

#[test]
fn the_other_measure_breaks_a_tie() {
    let finish = |moves, ms| Some(Finish { moves, ms, hinted: false });
    assert_eq!(Ranking::Fastest.ranks(&[finish(9, 500), finish(8, 500)]), [2, 1]);
    assert_eq!(Ranking::Fewest.ranks(&[finish(9, 501), finish(9, 500)]), [2, 1]);
}
