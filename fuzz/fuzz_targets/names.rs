//! An accepted name is clean and within the limit, and so is the one that tells it from its double.
#![no_main]

#[path = "../../server/src/name.rs"]
mod name;

use name::Name;
use unicode_segmentation::UnicodeSegmentation;

const LIMIT: usize = 24;

libfuzzer_sys::fuzz_target!(|typed: &str| {
    let name = match Name::parse(typed, LIMIT) {
        Ok(name) => name,
        Err(error) => return assert!(error.to_string().ends_with('.')),
    };
    let text = String::from(name.clone());
    assert_eq!(Name::parse(&text, LIMIT).as_ref(), Ok(&name));

    let double = name.distinct_from([text.as_str()].into_iter(), LIMIT);
    assert_ne!(double, text);
    for shown in [text, double] {
        assert!(shown.graphemes(true).count() <= LIMIT);
        assert!(shown == shown.trim() && !shown.contains(char::is_control));
    }
});
