//! Each history is run twice, and one racer chooses other moves the second time. Nobody else may be able to tell.

use hanoi_race_shared::Move;
use hanoi_race_shared::protocol::{ClientMessage, PlayerId, ServerMessage, Snapshot, Status};
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::checks::Tally;
use super::{History, STEPS};
use crate::ids::{Access, ConnId, Id};
use crate::room::rules::{Racer, Stage};
use crate::room::tests::world::World;

const PAIRS: u64 = 500;

/// Whoever is first to send a move.
pub struct SecretRacer {
    pub is_covered: bool,
    player: Option<PlayerId>,
    moved_in: Option<Id>,
    /// Apart from the history's, so that all else stays the same.
    dice: StdRng,
}

impl SecretRacer {
    /// Puts any legal move or undo in the place of this racer's.
    pub fn choose_move(&mut self, world: &World, conn: ConnId, message: &mut ClientMessage) {
        let (ClientMessage::Move { n, at, .. } | ClientMessage::Undo { n, at, .. }) = *message else {
            return;
        };
        let sender = world.room.connections.get(conn).and_then(|sender| sender.player().ok());
        self.player = self.player.or(sender);
        let Some(racer) = self.racer(world).filter(|_| sender == self.player) else { return };
        if let Stage::Racing(race) = world.room.rules.stage() {
            self.moved_in = Some(race.header.id);
        }
        let steps = (0..5).flat_map(|from| (0..5).map(move |to| Move { from, to }));
        let Move { from, to } =
            steps.filter(|&step| racer.board().play(step).is_ok()).choose(&mut self.dice).unwrap();
        *message = match racer.run.log.last() {
            Some(last) if !last.undo && self.dice.random_ratio(1, 4) => {
                ClientMessage::Undo { n, race: None, at }
            }
            _ => ClientMessage::Move { n, from, to, race: None, at },
        };
    }

    fn racer<'a>(&self, world: &'a World) -> Option<&'a Racer> {
        world.room.rules.stage().latest_race()?.0.racer(self.player?)
    }
}

impl History {
    fn secret_racer(&self) -> Option<&Racer> {
        self.secret.as_ref()?.racer(&self.world)
    }

    /// The racer has finished, or the race in which they moved has stopped.
    fn is_secret_out(&self) -> bool {
        let running = match self.world.room.rules.stage() {
            Stage::Racing(race) => Some(race.header.id),
            _ => None,
        };
        let moved_in = self.secret.as_ref().and_then(|secret| secret.moved_in);
        moved_in.is_some()
            && (moved_in != running
                || self.secret_racer().is_some_and(|racer| racer.run.status == Status::Finished))
    }

    /// What each other socket has been sent in this step, and what HTTP would answer.
    fn seen_by_others(&self) -> (Vec<(ConnId, &[ServerMessage])>, [Snapshot; 2]) {
        let secret = self.secret.as_ref().and_then(|secret| secret.player);
        let is_own = |conn: &ConnId, inbox: &[ServerMessage]| {
            let is_own_welcome =
                |message: &_| matches!(message, ServerMessage::Welcome { player, .. } if *player == secret);
            let followed = self.followers.get(conn).and_then(|follower| follower.own());
            secret.is_some()
                && (followed.map(|own| own.presence.player) == secret || inbox.iter().any(is_own_welcome))
        };
        let inboxes = self.world.sockets.iter().map(|(&conn, socket)| (conn, socket.inbox.as_slice()));
        let snapshots =
            [Access::Play, Access::Watch].map(|access| self.world.room.snapshot(access, self.world.now));
        (inboxes.filter(|(conn, inbox)| !is_own(conn, inbox)).collect(), snapshots)
    }
}

/// How many steps had the racer on different boards, or None if anybody else could tell the two runs apart.
fn run_pair(seed: u64, is_covered: bool) -> Option<u32> {
    let secret = |choices| SecretRacer {
        is_covered,
        player: None,
        moved_in: None,
        dice: StdRng::seed_from_u64(2 * seed + choices),
    };
    let mut pair = [0, 1].map(|choices| History::new(seed, Some(secret(choices))));
    let (mut tally, mut steps_apart) = (Tally::default(), 0);
    for _ in 0..STEPS {
        pair.iter_mut().for_each(|history| history.step(&mut tally));
        let [one, other] = &pair;
        if one.is_secret_out() || other.is_secret_out() {
            break;
        } else if one.seen_by_others() != other.seen_by_others() {
            return None;
        }
        steps_apart +=
            u32::from(one.secret_racer().map(Racer::board) != other.secret_racer().map(Racer::board));
        pair.iter_mut().for_each(|history| history.check(&mut tally));
    }
    Some(steps_apart)
}

#[test]
fn in_a_covered_race_nobody_else_can_tell_which_moves_a_racer_chose() {
    let run = |seed| run_pair(seed, true).unwrap_or_else(|| panic!("a choice showed, with seed {seed}"));
    let steps_apart: u32 = (0..PAIRS).map(run).sum();
    println!("{steps_apart} steps on different boards");
    assert!(steps_apart > 5_000);
}

#[test]
fn in_a_race_that_is_not_covered_they_can() {
    assert!((0..20).any(|seed| run_pair(seed, false).is_none()));
}
