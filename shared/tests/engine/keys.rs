use hanoi_race_shared::{Choice, DrawError, Key, KeyError, Tier};
use jiff::ToSpan;
use jiff::civil::{Date, date};
use proptest::prelude::*;

use crate::support::{FIRST_E2_DAILY, any_key, key, seeded, seeds_in_band, solved};

const TODAY: Date = date(2026, 12, 25);

fn counting() -> impl FnMut() -> String {
    let mut seeds = (0..).map(|count| format!("s{count}"));
    move || seeds.next().unwrap()
}

#[test]
fn a_key_has_one_spelling_and_a_fault_is_named() {
    let long = format!("hanoi-5:{}", "x".repeat(65));
    for (text, error) in [
        ("", KeyError::NotAKey),
        ("Hanoi-5", KeyError::NotAKey),
        ("hanoi-5-scrambled", KeyError::NotAKey),
        ("words-easy:x", KeyError::NotAKey),
        ("words-easy-e01:x", KeyError::NotAKey),
        ("hanoi-2", KeyError::Disks),
        ("hanoi-9:x", KeyError::Disks),
        ("hanoi-05", KeyError::Disks),
        ("hanoi-+5", KeyError::Disks),
        ("hanoi-5:", KeyError::SeedLength(0)),
        (&long, KeyError::SeedLength(65)),
        ("hanoi-5:a b", KeyError::SeedCharacter(' ')),
        ("hanoi-5:a:b", KeyError::SeedCharacter(':')),
        ("hanoi-5:é", KeyError::SeedCharacter('é')),
        ("words-easy-e1", KeyError::NoSeed),
        ("words-brutal-e1:x", KeyError::Tier),
        ("words-easy-e0:x", KeyError::UnknownEdition(0)),
        ("words-easy-e3:x", KeyError::UnknownEdition(3)),
    ] {
        assert_eq!(text.parse::<Key>(), Err(error), "{text}");
    }
}

#[test]
fn choices_read_and_print_alike_and_their_titles_hold_no_seed() {
    for (text, title) in [
        ("daily", "Words of Hanoi, today's board"),
        ("daily-2026-12-25", "Words of Hanoi, the board of 2026-12-25"),
        ("hanoi-5", "Tower of Hanoi, 5 disks"),
        ("hanoi-5-scrambled", "Tower of Hanoi, 5 disks, scrambled"),
        ("hanoi-5:x-scrambled", "Tower of Hanoi, 5 disks, scrambled"),
        ("words-expert", "Words of Hanoi, expert"),
        ("words-hard-e1:secret", "Words of Hanoi, hard"),
    ] {
        let choice: Choice = text.parse().unwrap();
        assert_eq!((choice.to_string().as_str(), choice.title().as_str()), (text, title));
    }
    for (text, error) in [
        ("chess", KeyError::NotAChoice),
        ("daily-2026-02-30", KeyError::Date),
        ("daily-20261225", KeyError::Date),
        ("daily--000001-01-01", KeyError::Date),
        ("hanoi-9-scrambled", KeyError::Disks),
        ("words-brutal", KeyError::Tier),
    ] {
        assert_eq!(text.parse::<Choice>(), Err(error), "{text}");
    }
}

#[test]
fn a_year_of_dailies_is_in_band_and_solved_by_pars_route() {
    for day in TODAY.series(1.day()).take(366) {
        let daily = Key::daily(day);
        assert_eq!((daily.daily_date(), daily.kind()), (Some(day), Choice::Words(Tier::Medium)));
        assert!(daily.board().verify(&daily.route()).unwrap().is_won(), "{daily}");
        assert!((8..=10).contains(&solved(&daily.board()).len()), "{daily}");
    }
}

#[test]
fn edition_1s_daily_is_the_first_seed_in_the_band() {
    for day in FIRST_E2_DAILY.series(-1.day()).skip(1).take(366) {
        assert_eq!(seeds_in_band(1, day).next(), Some(Key::daily(day)));
    }
}

#[test]
fn fresh_boards_change_edition_two_days_before_dailies_do() {
    let editions = |day| {
        let edition = |choice| Key::draw(&choice, day, counting()).unwrap().to_string().contains("-e2:");
        [Choice::Words(Tier::Easy), Choice::Daily].map(edition).map(|is_second| 1 + u8::from(is_second))
    };
    let days: Vec<_> = date(2027, 1, 1).series(1.day()).take(4).map(editions).collect();
    assert_eq!(days, [[1, 1], [2, 1], [2, 1], [2, 2]]);

    for not_a_daily in ["words-medium-e1:2027-01-04", "words-medium-e2:2027-01-03"].map(key) {
        assert_eq!(not_a_daily.daily_date(), None);
        assert_eq!(Key::draw(&Choice::Key(not_a_daily.clone()), TODAY, counting()), Ok(not_a_daily));
    }
}

#[test]
fn only_a_dailys_form_has_a_date() {
    assert_eq!(key("words-medium-e1:2026-12-25.12").daily_date(), Some(TODAY));
    for seed in ["demo", "2026-12-25.", "2026-12-25.0", "2026-12-25.x", "2026-13-01", "20261225"] {
        assert_eq!(key(&format!("words-medium-e1:{seed}")).daily_date(), None, "{seed}");
    }
    assert_eq!(key("words-easy-e1:2026-12-25").daily_date(), None);
}

#[test]
fn a_future_daily_cannot_be_chosen_by_date_or_by_key() {
    let draw = |choice| Key::draw(&choice, TODAY, counting());
    let tomorrow = TODAY.tomorrow().unwrap();
    assert_eq!(draw(Choice::Daily), Ok(Key::daily(TODAY)));
    assert_eq!(draw(Choice::DailyOn(TODAY)), Ok(Key::daily(TODAY)));
    assert_eq!(draw(Choice::Key(Key::daily(TODAY))), Ok(Key::daily(TODAY)));
    assert_eq!(draw(Choice::DailyOn(tomorrow)), Err(DrawError::FutureDaily(tomorrow)));
    assert_eq!(draw(Choice::Key(Key::daily(tomorrow))), Err(DrawError::FutureDaily(tomorrow)));
}

#[test]
fn drawn_word_boards_are_in_their_band() {
    let mut seeds = counting();
    for (tier, band) in Tier::ALL.into_iter().zip([5..=7, 8..=10, 11..=12, 13..=40]) {
        for today in [TODAY, FIRST_E2_DAILY].repeat(10) {
            let drawn = Key::draw(&Choice::Words(tier), today, &mut seeds).unwrap();
            assert_eq!(drawn.kind(), Choice::Words(tier));
            assert!(band.contains(&solved(&drawn.board()).len()), "{drawn}");
        }
    }
}

#[test]
fn a_drawn_tower_is_never_the_classic_one() {
    // One seed in eighteen gives the classic three disks.
    let mut seeds = counting();
    for _ in 0..200 {
        let drawn = Key::draw(&Choice::Scrambled(3), TODAY, &mut seeds).unwrap();
        assert_ne!(drawn.board(), key("hanoi-3").board(), "{drawn}");
    }
}

#[test]
fn a_draw_that_cannot_succeed_is_an_error() {
    let classic = std::iter::repeat_with(counting())
        .find(|seed| key(&format!("hanoi-3:{seed}")).board() == key("hanoi-3").board())
        .unwrap();
    assert_eq!(Key::draw(&Choice::Scrambled(3), TODAY, || classic.clone()), Err(DrawError::NoSeedFits));
    assert_eq!(Key::draw(&Choice::Scrambled(3), TODAY, String::new), Err(KeyError::SeedLength(0).into()));
    assert_eq!(Key::draw(&Choice::Scrambled(9), TODAY, counting()), Err(KeyError::Disks.into()));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn pars_route_ends_at_its_first_win(key in any_key()) {
        let mut board = key.board();
        for step in key.route() {
            prop_assert!(!board.is_won());
            board.play(step).unwrap();
        }
        prop_assert!(board.is_won() && !key.route().is_empty());
    }

    #[test]
    fn a_key_survives_json(key in any_key()) {
        let json = serde_json::to_string(&key).unwrap();
        prop_assert_eq!(serde_json::from_str::<Choice>(&json).unwrap(), Choice::Key(key.clone()));
        prop_assert_eq!(serde_json::from_str::<Key>(&json).unwrap(), key);
    }
}
