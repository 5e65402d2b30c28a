//! Hints. The solver works outside the room, so the board may have changed when its answer comes.

use hanoi_race_shared::Move;
use hanoi_race_shared::protocol::{Code, PlayerId, Refusal, ServerMessage, Status};

use super::moves::expect_racing;
use super::{Effect, FoundHint, Notice, Outcome, Room};

impl Room {
    pub(super) fn ask_hint(&mut self, player: PlayerId) -> Outcome {
        if !self.header.settings.hints {
            return Err(Refusal::new(Code::HintsOff, "Hints are off in this room."));
        }
        expect_racing(self.racer_in_latest(player)?.1)?;
        if let Some(racer) = self.race.as_mut().and_then(|race| race.racer_mut(player))
            && !std::mem::replace(&mut racer.awaits_hint, true)
        {
            self.effects.push(Effect::FindHint(player, racer.play.board()));
        }
        Ok(())
    }

    pub(super) fn take_hint(&mut self, FoundHint { player, board, step }: FoundHint) {
        let Some(racer) = self.race.as_mut().and_then(|race| race.racer_mut(player)) else { return };
        if !racer.awaits_hint || racer.run.status != Status::Racing {
            return;
        }
        if racer.play.board() != board {
            self.effects.push(Effect::FindHint(player, racer.play.board()));
            return;
        }
        racer.awaits_hint = false;
        let answer = match step {
            Ok(Move { from, to }) => {
                let n = racer.moves();
                if !std::mem::replace(&mut racer.run.hinted, true) {
                    self.ledger.note_run(player).before_telling();
                    self.tell_all(ServerMessage::Hinted { player });
                }
                ServerMessage::Hint { from, to, n }
            }
            Err(refusal) => ServerMessage::Error(refusal),
        };
        self.tell(Notice::ToSeat(player, answer));
    }
}
