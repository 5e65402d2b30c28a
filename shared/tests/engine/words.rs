use hanoi_race_shared::{Board, Move, word_lists};
use serde_json::json;

use crate::support::crude::{CRUDE, OFFENSIVE, short_entries};
use crate::support::{board, board_in};

/// FNV-1a.
fn hash(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

#[test]
fn any_three_accepted_words_win_read_from_the_top() {
    assert!(board("COZY,,JOBS,,FITS").is_won());
    assert!(board(",,SIFT,COZY,JOBS").is_won());
    assert!(!board("YZOC,,JOBS,,FITS").is_won());
    assert!(!board("COZY,F,JOBS,,ITS").is_won());
}

#[test]
fn a_refusal_says_why() {
    let refusal = |from, to| board("OZY,,JOBS,CF,ITS").play(Move { from, to }).unwrap_err().to_string();
    assert_eq!(refusal(0, 2), "Tube 3 is full.");
    assert_eq!(refusal(1, 0), "There is nothing to take from tube 2.");
    assert_eq!(refusal(2, 2), "A move must go to another tube.");
    assert!(refusal(5, 0).starts_with("There is no such tube"));
}

#[test]
fn the_lists_are_sorted_and_clean() {
    let lists = word_lists(1).unwrap();
    let has = |list: &[String], word: &str| list.iter().any(|listed| listed == word);
    assert_eq!((lists.common.len(), lists.accepted.len()), (921, 2305));
    assert!(lists.common.is_sorted_by(|a, b| a < b) && lists.accepted.is_sorted_by(|a, b| a < b));
    assert!(lists.accepted.iter().all(|word| word.bytes().all(|letter| letter.is_ascii_uppercase())));
    assert!(lists.common.iter().all(|word| has(&lists.accepted, word)));
    assert!(["COSY", "COZY", "FITS", "SUMS", "JOBS"].iter().all(|word| has(&lists.common, word)));
    assert!(include_str!("../../data/e1/slurs.txt").lines().all(|word| !has(&lists.accepted, word)));
    assert!(include_str!("../../data/e1/crude.txt").lines().all(|word| !has(&lists.common, word)));
    assert_eq!((word_lists(0), word_lists(3)), (None, None));
}

#[test]
fn edition_1_never_changes() {
    let lists = word_lists(1).unwrap();
    let hashes = [lists.common, lists.accepted].map(|list| hash(&list.concat()));
    assert_eq!(hashes, [0x3dce9a97, 0xc762f448], "make a new edition instead");
}

#[test]
fn edition_2s_lists_lie_inside_each_other_and_are_clean() {
    let lists = word_lists(2).unwrap();
    let (common, familiar, accepted) = (lists.common, lists.familiar.unwrap(), lists.accepted);
    let has = |list: &[String], word: &str| list.iter().any(|listed| listed == word);
    for list in [&common, &familiar, &accepted] {
        assert!(list.is_sorted_by(|a, b| a < b));
        assert!(list.iter().all(|word| word.bytes().all(|letter| letter.is_ascii_uppercase())));
    }
    assert!(
        common.iter().all(|word| has(&familiar, word)) && familiar.iter().all(|word| has(&accepted, word))
    );
    assert!(["CAFE", "TECH", "WIFI", "BROS", "ORCA", "NAAN"].iter().all(|word| has(&accepted, word)));
    assert!(
        ["BANI", "PAWL", "HODS", "PONE"].iter().all(|word| has(&accepted, word) && !has(&familiar, word))
    );

    assert!(OFFENSIVE.lines().all(|word| !has(&accepted, word)));
    assert!(CRUDE.iter().all(|word| !has(&familiar, word)));
    assert!(include_str!("../../data/e1/slurs.txt").lines().all(|word| !has(&accepted, word)));
    let dropped = word_lists(1).unwrap().accepted.into_iter().filter(|word| !has(&accepted, word));
    assert!(dropped.into_iter().all(|word| OFFENSIVE.contains(&word)));
}

/// The crude lists decide which seeds fit, and so which is the daily.
#[test]
fn edition_2_never_changes() {
    let lists = word_lists(2).unwrap();
    let mut crude: Vec<_> = CRUDE.iter().copied().chain(short_entries()).collect();
    crude.sort_unstable();
    let texts =
        [lists.common.concat(), lists.familiar.unwrap().concat(), lists.accepted.concat(), crude.concat()];
    assert_eq!(
        texts.map(|text| hash(&text)),
        [0x474b206a, 0xa3a20826, 0xc500bf07, 0xc526e345],
        "make a new edition instead"
    );
}

#[test]
fn a_board_is_judged_by_its_own_edition() {
    assert_eq!([1, 2].map(|edition| board_in(edition, "CAFE,TECH,WIFI,,").is_won()), [false, true]);
    assert_eq!([1, 2].map(|edition| board_in(edition, "SHIT,COZY,JOBS,,").is_won()), [true, false]);
}

#[test]
fn boards_travel_as_the_protocol_writes_them() {
    for (typed, wire) in [
        (
            "OZY,,JOBS,CF,ITS",
            json!({"game": "words", "tubes": ["OZY", "", "JOBS", "CF", "ITS"], "edition": 2}),
        ),
        ("5,124,3", json!({"game": "hanoi", "pegs": [[5], [1, 2, 4], [3]]})),
    ] {
        assert_eq!(json!(board(typed)), wire);
        assert_eq!(serde_json::from_value::<Board>(wire).unwrap(), board(typed));
    }
    assert_eq!(json!(Move { from: 0, to: 2 }), json!([0, 2]));
}

#[test]
fn json_that_is_no_legal_board_is_refused_with_the_cause() {
    let pegs = |pegs| json!({"game": "hanoi", "pegs": pegs});
    let tubes = |tubes| json!({"game": "words", "tubes": tubes, "edition": 1});
    for (wire, cause) in [
        (pegs(json!([[1, 2, 3], []])), "3 pegs"),
        (pegs(json!([[1], [2], []])), "3 to 8 disks, not 2"),
        (pegs(json!([[1, 2, 3, 4, 5, 6, 7, 8, 9], [], []])), "not 9"),
        (pegs(json!([[1, 2], [2], []])), "size 3 is missing"),
        (pegs(json!([[0, 1, 2], [], []])), "size 3 is missing"),
        (pegs(json!([[3, 2, 1], [], []])), "from the top down"),
        (tubes(json!(["COZY", "JOBS", "FITS"])), "5 tubes"),
        (tubes(json!(["COZYF", "JOBS", "ITS", "", ""])), "tube 1 has 5"),
        (tubes(json!(["COZY", "JOBS", "ITS", "", ""])), "12 letters, not 11"),
        (tubes(json!(["CÖZY", "JOBS", "FITS", "", ""])), "'Ö'"),
        (json!({"game": "words", "tubes": ["COZY", "JOBS", "FITS", "", ""], "edition": 257}), "edition 257"),
    ] {
        let message = serde_json::from_value::<Board>(wire).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
