//! The random names of rooms, races, challenges and seats.

use std::fmt::{self, Write};

use rand::RngExt;
use sha2::{Digest, Sha256};
use uuid::Uuid;

/// No vowels, so no words; no 0, 1 or L, which are misread.
const ALPHABET: &[u8] = b"23456789BCDFGHJKMNPQRSTVWXZ";
const PLAY_LENGTH: usize = 9;
const WATCH_LENGTH: usize = 10;

/// Which of a room's two ids somebody came by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Play,
    Watch,
}

/// A play id or a watch id. Its length tells which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoomCode(pub [u8; WATCH_LENGTH]);

impl RoomCode {
    fn random(length: usize) -> Self {
        let mut letters = [0; WATCH_LENGTH];
        letters[..length].fill_with(|| ALPHABET[rand::rng().random_range(..ALPHABET.len())]);
        Self(letters)
    }

    /// Ignores letter case, hyphens and spaces.
    pub fn parse(text: &str) -> Option<Self> {
        let mut letters = [0; WATCH_LENGTH];
        for (index, typed) in text.chars().filter(|&c| c != '-' && !c.is_whitespace()).enumerate() {
            let letter = u8::try_from(typed.to_ascii_uppercase()).ok().filter(|c| ALPHABET.contains(c))?;
            *letters.get_mut(index)? = letter;
        }
        (letters[PLAY_LENGTH - 1] != 0).then_some(Self(letters))
    }

    pub fn access(self) -> Access {
        if self.0[PLAY_LENGTH] == 0 { Access::Play } else { Access::Watch }
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let group = if self.access() == Access::Play { 3 } else { 5 };
        for (index, &letter) in self.0.iter().take_while(|&&letter| letter != 0).enumerate() {
            if index > 0 && index % group == 0 {
                f.write_char('-')?;
            }
            f.write_char(letter.into())?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoomIds {
    pub play: RoomCode,
    pub watch: RoomCode,
}

impl RoomIds {
    pub fn random() -> Self {
        Self { play: RoomCode::random(PLAY_LENGTH), watch: RoomCode::random(WATCH_LENGTH) }
    }
}

/// Names a race or a challenge, in 32 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Id(pub [u8; 16]);

impl Id {
    pub fn random() -> Self {
        Self(Uuid::new_v4().into_bytes())
    }

    pub fn parse(text: &str) -> Option<Self> {
        Uuid::try_parse(text).ok().map(|uuid| Self(uuid.into_bytes()))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Uuid::from_bytes(self.0).simple().fmt(f)
    }
}

/// What is stored in place of a seat's token. A token is random, so it needs no salt.
pub fn token_hash(token: &str) -> String {
    Sha256::digest(token).iter().fold(String::with_capacity(64), |mut hex, byte| {
        let _ = write!(hex, "{byte:02x}");
        hex
    })
}

/// One socket. Unique among all servers that share a room.
pub type ConnId = u64;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_in_any_case_and_spacing() {
        let code = RoomCode::parse(" k7m 2qx-9Pd ").unwrap();
        assert_eq!((code.to_string().as_str(), code.access()), ("K7M-2QX-9PD", Access::Play));
        let code = RoomCode::parse("b4xw9t2mnc").unwrap();
        assert_eq!((code.to_string().as_str(), code.access()), ("B4XW9-T2MNC", Access::Watch));
    }

    #[test]
    fn what_cannot_be_a_code_is_not_one() {
        for text in ["", "K7M-2QX-9P", "B4XW9-T2MNCC", "K7M-2QX-9PA", "K7M-2QX-9P\u{144}"] {
            assert_eq!(RoomCode::parse(text), None, "{text}");
        }
    }
}
