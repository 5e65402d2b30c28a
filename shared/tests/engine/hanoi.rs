use hanoi_race_shared::{Budget, IllegalMove, Move};

use crate::support::{board, distances, key, solved};

#[test]
fn hints_are_optimal_from_every_position() {
    for disks in 3..=8 {
        let goal = board(&format!(",,{}", &"12345678"[..disks]));
        let from_goal = distances(goal, 1 << disks);
        assert_eq!(from_goal.len(), 3usize.pow(disks as u32));
        for (position, &distance) in &from_goal {
            assert_eq!(position.left(), Some(distance as u32), "{position}");
            assert_eq!(position.is_won(), distance == 0, "{position}");
            let hint = position.hint(&mut Budget::new(0)).unwrap();
            let after = hint.map(|step| from_goal[&position.verify(&[step]).unwrap()]);
            assert_eq!(after, distance.checked_sub(1), "{position}");
            assert_eq!(solved(position).len(), distance, "{position}");
        }
    }
}

#[test]
fn the_classic_levels_have_the_known_pars() {
    let pars: Vec<_> = (3..=8).map(|disks| key(&format!("hanoi-{disks}")).route().len()).collect();
    assert_eq!(pars, [7, 15, 31, 63, 127, 255]);
    assert_eq!(key("hanoi-4").board().to_string(), "1234,,");
}

#[test]
fn scrambled_towers_are_the_published_ones() {
    for (text, pegs, par) in [("hanoi-5:demo", "5,124,3", 23), ("hanoi-8:demo", "3,248,1567", 247)] {
        assert_eq!(key(text).board().to_string(), pegs);
        assert_eq!(key(text).route().len(), par);
    }
}

#[test]
fn a_refusal_says_why() {
    let refusal = |from, to| board("23,1,").play(Move { from, to }).unwrap_err();
    assert_eq!(refusal(0, 1), IllegalMove::OntoSmaller { disk: 2, onto: 1 });
    assert_eq!(refusal(0, 1).to_string(), "Disk 2 cannot go on the smaller disk 1.");
    assert_eq!(refusal(2, 0).to_string(), "There is nothing to take from peg C.");
    assert_eq!(refusal(1, 1).to_string(), "A move must go to another peg.");
    assert!(refusal(0, 3).to_string().starts_with("There is no such peg"));
    assert!(refusal(255, 255).to_string().starts_with("There is no such peg"));
}

#[test]
fn a_whole_tower_on_peg_b_is_no_win() {
    assert!(!board(",123,").is_won());
}
