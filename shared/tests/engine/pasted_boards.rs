use hanoi_race_shared::read_board;
use proptest::prelude::*;

use crate::support::{any_key, key, seeded};

#[test]
fn typed_tubes_are_read_however_they_are_split() {
    for text in [
        "OZY,,JOBS,CF,ITS",
        "\u{feff}ozy, , Jobs, cf, its\r\n",
        "OZY;;JOBS;CF;ITS",
        "OZY / - / JOBS / CF / ITS",
        "O Z Y | | J O B S | C F | I T S",
        "OZY - JOBS CF ITS",
        "OZY\t\tJOBS\tCF\tITS",
        "OZY\r\n-\r\nJOBS\r\n\r\nCF\r\nITS\r\n",
        "“OZY,,JOBS,CF,ITS”",
        r#""OZY","","JOBS","CF","ITS""#,
        r#"["OZY","","JOBS","CF","ITS"]"#,
        r#"{"game":"words","tubes":["ozy","","jobs","cf","its"]}"#,
        r#"{"key":null,"board":{"game":"words","tubes":["OZY","","JOBS","CF","ITS"],"edition":1}}"#,
        "https://example.org/hanoi/verify?board=OZY%2C%2CJOBS%2CCF%2CITS&route=4-1#top",
    ] {
        let read = read_board(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((read.key, read.board.to_string().as_str()), (None, "OZY,,JOBS,CF,ITS"), "{text}");
    }
}

#[test]
fn a_key_is_found_wherever_it_is_pasted_from() {
    for text in [
        " hanoi-5:Demo\n",
        "Hanoi-5:Demo",
        "`hanoi-5:Demo`",
        "<https://example.org/play?x=1&key=hanoi-5%3ADemo>",
        "example.org/verify?key=hanoi-5:Demo#moves",
        "http://127.0.0.1:8080/api/puzzles/hanoi-5:Demo",
        r#"{"key":"hanoi-5:Demo"}"#,
        r#"{"puzzle_id":"hanoi-5","seed":"Demo"}"#,
    ] {
        assert_eq!(read_board(text).unwrap().key, Some(key("hanoi-5:Demo")), "{text}");
    }
}

#[test]
fn what_is_not_one_board_is_refused_with_the_cause() {
    for (text, cause) in [
        (" \n", "No board was given"),
        ("hanoi-9", "3 to 8 disks"),
        ("words-medium", "choice of board"),
        ("daily", "choice of board"),
        ("https://example.org/r/K7M-2QX-9PD", "holds no ?key= or ?board="),
        ("https://example.org/verify?key=hanoi-3&board=5,124,3", "not the same board"),
        (r#"{"key":"hanoi-4","board":{"game":"hanoi","pegs":[[1,2,3],[],[]]}}"#, "not the same board"),
        (r#"{"game":"words""#, "JSON cannot be read"),
        ("// saved\n{\"key\":\"hanoi-3\"}", "other text comes before it"),
        ("COZY JOBS FITS", "5 tubes, empty ones included, not 3"),
        ("OZY\n\nJOBS\nCF\nITS", "5 tubes, empty ones included, not 4"),
        ("OZY,,JOBS,CF,ITS,", "not 6"),
        ("0ZY,,JOBS,CF,ITS", "not both"),
        ("321,,", "from the top down"),
        ("1*2,3,", "'*'"),
    ] {
        let message = read_board(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_form_of_a_board_reads_back(key in any_key()) {
        let board = key.board();
        let json = serde_json::to_string_pretty(&board).unwrap();
        for text in [key.to_string(), json, format!("https://example.org/?key={key}")] {
            prop_assert_eq!(read_board(&text).unwrap().board, board);
        }
        // Typed tubes name no edition, and so are of the newest.
        let typed = read_board(&board.to_string()).unwrap().board;
        prop_assert_eq!(typed.to_string(), board.to_string());
        prop_assert_eq!(typed == board, !key.to_string().contains("-e1:"));
    }
}
