//! Whatever is read as a board prints and reads back, and the solver's route wins it.
#![no_main]

use hanoi_race_shared::{Budget, read_board};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let board = match read_board(text) {
        Ok(pasted) => pasted.board,
        Err(error) => return assert!(error.to_string().ends_with('.')),
    };
    assert_eq!(read_board(&serde_json::to_string(&board).unwrap()).unwrap().board, board);
    // Typed stacks name no edition, so they come back in the newest.
    let typed = board.to_string();
    assert_eq!(read_board(&typed).unwrap().board.to_string(), typed);
    if let Ok(route) = board.solve(&mut Budget::new(2_000)) {
        assert!(board.verify(&route).unwrap().is_won());
    }
});
