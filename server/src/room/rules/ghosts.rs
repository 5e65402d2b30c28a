//! The players that have no seat: computer rivals, and the recorded runs of a room's challenge.

use std::collections::BTreeMap;

use hanoi_race_shared::protocol::{Marks, PlayerId, Presence};

use crate::room::settings::MOST_RIVALS;
use crate::room::{Challenge, Ghost, Rename};

const RIVAL_NAMES: [&str; MOST_RIVALS] = ["Bolt", "Chip", "Pixel", "Gizmo", "Servo", "Widget", "Sprocket"];

#[derive(Debug, Default)]
pub struct Ghosts {
    /// Their levels. They are numbered before the challenge's ghosts.
    rivals: Vec<u8>,
    challenge: Option<Box<Challenge>>,
    first: PlayerId,
    /// Those that the host has changed.
    names: BTreeMap<PlayerId, String>,
}

impl Ghosts {
    pub fn numbered_from(first: PlayerId, rivals: Vec<u8>, challenge: Option<Challenge>) -> Self {
        Self { rivals, challenge: challenge.map(Box::new), first, names: BTreeMap::new() }
    }

    pub fn first(&self) -> PlayerId {
        self.first
    }

    pub fn is_empty(&self) -> bool {
        self.rivals.is_empty() && self.challenge.is_none()
    }

    pub fn challenge(&self) -> Option<&Challenge> {
        self.challenge.as_deref()
    }

    pub fn into_challenge(self) -> Option<Challenge> {
        self.challenge.map(|challenge| *challenge)
    }

    pub fn recorded(&self, player: PlayerId) -> Option<&Ghost> {
        self.challenge()?.ghosts.get(player.checked_sub(self.first + self.rivals.len() as u32)? as usize)
    }

    pub fn rename(&mut self, Rename { player, name }: &Rename) {
        if self.presences().any(|ghost| ghost.player == *player) {
            self.names.insert(*player, name.clone());
        }
    }

    pub fn presences(&self) -> impl Iterator<Item = Presence> {
        let rivals = self.rivals.iter().zip(RIVAL_NAMES).map(|(&level, name)| {
            (name, Marks { bot: true, ghost: true, self_reported: false, level: Some(level) })
        });
        let recorded = self.challenge.iter().flat_map(|challenge| &challenge.ghosts);
        let all = rivals.chain(recorded.map(|ghost| (ghost.name.as_str(), ghost.marks)));
        all.zip(self.first..).map(|((name, marks), player)| Presence {
            player,
            name: self.names.get(&player).map_or(name, String::as_str).to_owned(),
            connected: false,
            ready: false,
            out: false,
            marks,
        })
    }
}
