//! Whatever is read as a client's message, or as settings, means the same when written and read again.
#![no_main]

#[path = "../../server/src/client_message.rs"]
mod client_message;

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
    if let Ok(Ok(message)) = str::from_utf8(bytes).map(client_message::read) {
        let written = serde_json::to_value(&message).unwrap();
        assert_eq!(serde_json::from_value::<ClientMessage>(written).unwrap(), message);
    }
    reads_back!(bytes, SettingsChange, ChallengeRequest, VerifyRequest);
});
