//! A key or a choice has one spelling, and par's route wins the board of every key.
#![no_main]

use hanoi_race_shared::{Choice, Key};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let choice = text.parse::<Choice>();
    if let Ok(choice) = &choice {
        assert_eq!(choice.to_string(), text);
    }
    match text.parse::<Key>() {
        Ok(key) => {
            assert!(key.board().verify(&key.route()).unwrap().is_won());
            assert!(key.daily_date().is_none_or(|date| text.contains(&date.to_string())));
            assert_eq!(choice, Ok(Choice::Key(key)));
        }
        Err(_) => assert!(!matches!(choice, Ok(Choice::Key(_)))),
    }
});
