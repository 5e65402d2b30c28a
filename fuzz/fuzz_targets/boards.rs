//! Whatever is read as a board prints and reads back, and the solver's route wins it.
#![no_main]

use hanoi_race_shared::{Budget, read_board};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let board = match read_board(text) {
        Ok(pasted) => pasted.board,
        Err(error) => return assert!(error.to_string().ends_with('.')),
    };
    for printed in [board.to_string(), serde_json::to_string(&board).unwrap()] {
        assert_eq!(read_board(&printed).unwrap().board, board);
    }
    if let Ok(route) = board.solve(&mut Budget::new(2_000)) {
        assert!(board.verify(&route).unwrap().is_won());
    }
});
