//! Whatever is read as a client's message, or as settings, means the same when written and read again.
#![no_main]

use hanoi_race_shared::protocol::{ChallengeRequest, ClientMessage, SettingsChange, VerifyRequest};

macro_rules! reads_back {
    ($bytes:expr, $($type:ty),*) => {$(
        if let Ok(read) = serde_json::from_slice::<$type>($bytes) {
            let written = serde_json::to_value(&read).unwrap();
            assert_eq!(serde_json::from_value::<$type>(written).unwrap(), read);
        }
    )*};
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    reads_back!(bytes, ClientMessage, SettingsChange, ChallengeRequest, VerifyRequest);
});
