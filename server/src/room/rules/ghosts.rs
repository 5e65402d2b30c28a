//! The recorded runs of a room's challenge, as players.

use hanoi_race_shared::protocol::{PlayerId, Presence};

use crate::ids::Id;
use crate::room::{Challenge, Ghost};

#[derive(Debug)]
pub struct Ghosts {
    challenge: Option<Box<Challenge>>,
    first: PlayerId,
}

impl Ghosts {
    pub fn numbered_from(first: PlayerId, challenge: Option<Challenge>) -> Self {
        Self { challenge: challenge.map(Box::new), first }
    }

    pub fn first(&self) -> PlayerId {
        self.first
    }

    pub fn challenge(&self) -> Option<&Challenge> {
        self.challenge.as_deref()
    }

    pub fn challenge_id(&self) -> Option<Id> {
        self.challenge().map(|challenge| challenge.id)
    }

    pub fn get(&self, player: PlayerId) -> Option<&Ghost> {
        self.challenge()?.ghosts.get(player.checked_sub(self.first)? as usize)
    }

    pub fn presences(&self) -> impl Iterator<Item = Presence> {
        let ghosts = self.challenge.iter().flat_map(|challenge| &challenge.ghosts);
        ghosts.zip(self.first..).map(|(ghost, player)| Presence {
            player,
            name: ghost.name.clone(),
            connected: false,
            ready: false,
            out: false,
            marks: ghost.marks,
        })
    }
}
