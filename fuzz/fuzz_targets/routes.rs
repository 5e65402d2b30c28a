//! Whatever is read as a route can be judged, and reads the same with Windows line ends.
#![no_main]

use std::sync::LazyLock;

use hanoi_race_shared::{Board, read_board, read_route};

static BOARDS: LazyLock<[Board; 2]> =
    LazyLock::new(|| ["hanoi-3", "OZY,,JOBS,CF,ITS"].map(|text| read_board(text).unwrap().board));

libfuzzer_sys::fuzz_target!(|text: &str| {
    for board in &*BOARDS {
        let read = read_route(text, board);
        match &read {
            Ok(route) => {
                assert_eq!(read_route(&serde_json::to_string(route).unwrap(), board), read);
                if let Err(illegal) = board.verify(route) {
                    assert!(illegal.to_string().starts_with(&format!("Step {} ", illegal.step)));
                }
            }
            Err(error) => assert!(error.to_string().ends_with(['.', '?'])),
        }
        let from_windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
        assert_eq!(read_route(&from_windows, board).ok(), read.ok());
    }
});
