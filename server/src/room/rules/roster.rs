//! Who is in the room: its seats and its ghosts.

use hanoi_race_shared::protocol::{Absentee, Code, Marks, PlayerId, Presence, Refusal, Results, Score};

use super::ghosts::Ghosts;
use super::{Events, NewSeat, rescore};
use crate::room::event::Event;
use crate::room::{Challenge, Moment, Outcome, Rename, RoomHeader, SavedSeat};

const MAX_LAG_CREDIT_MS: u64 = 300;
/// Long enough for a reload, or a look at another app.
const RELOAD_MS: u64 = 10_000;

#[derive(Debug)]
pub struct Roster {
    /// By rising player number, which is also by length of stay.
    seats: Vec<Seat>,
    ghosts: Ghosts,
    next_player: PlayerId,
}

#[derive(Debug)]
pub struct Seat {
    pub saved: SavedSeat,
    ready: bool,
    lag_ms: u64,
    /// While its player is away, a match's next round does not begin by itself before this.
    awaited_until: Moment,
}

impl Seat {
    fn is_connected(&self) -> bool {
        self.saved.away_since.is_none()
    }

    pub fn has_been_away_for(&self, ms: u64, now: Moment) -> bool {
        self.saved.away_since.is_some_and(|since| since + ms <= now)
    }

    pub fn presence(&self) -> Presence {
        Presence {
            player: self.saved.player,
            name: self.saved.name.clone(),
            connected: self.is_connected(),
            ready: self.ready,
            out: self.saved.out,
            marks: Marks { bot: self.saved.bot, ..Marks::default() },
        }
    }
}

impl Roster {
    /// Nobody is connected to a room that has just been loaded.
    pub fn restore(
        header: &RoomHeader,
        seats: Vec<SavedSeat>,
        challenge: Option<Challenge>,
        restart_grace: u64,
        now: Moment,
        events: &mut Events,
    ) -> Self {
        let away = |mut saved: SavedSeat| {
            // The wall clock may have been set back since.
            saved.away_since = saved.away_since.map(|since| since.min(now));
            // One who is stored as away may have been found so after a restart, by an earlier load.
            let awaited_until =
                saved.away_since.map_or(now + restart_grace, |since| since + restart_grace.max(RELOAD_MS));
            if saved.away_since.is_none() {
                saved.away_since = Some(now);
                events.push(Event::FoundAway { player: saved.player });
            }
            Seat { saved, ready: false, lag_ms: 0, awaited_until }
        };
        Self {
            // Seats are found by their order, which a damaged row must not upset.
            next_player: header.next_player.max(seats.last().map_or(0, |seat| seat.player + 1)),
            seats: seats.into_iter().map(away).collect(),
            ghosts: Ghosts::numbered_from(header.first_ghost, header.settings.rivals.clone(), challenge),
        }
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn ghosts(&self) -> &Ghosts {
        &self.ghosts
    }

    /// The number that the next seat will get.
    pub fn next_player(&self) -> PlayerId {
        self.next_player
    }

    pub fn seat(&self, player: PlayerId) -> Result<&Seat, NoSeat> {
        Ok(&self.seats[self.index_of(player)?])
    }

    pub fn holder_of(&self, token_hash: &str) -> Option<PlayerId> {
        self.seats.iter().find(|seat| seat.saved.token_hash == token_hash).map(|seat| seat.saved.player)
    }

    pub fn longest_present(&self) -> Option<PlayerId> {
        self.seats.iter().find(|seat| seat.is_connected()).map(|seat| seat.saved.player)
    }

    /// None for one who is connected, or has no seat.
    pub fn away_since(&self, player: PlayerId) -> Option<Moment> {
        self.seat(player).ok()?.saved.away_since
    }

    pub fn lag_credit_ms(&self, player: PlayerId) -> u64 {
        self.seat(player).map_or(0, |seat| seat.lag_ms.min(MAX_LAG_CREDIT_MS))
    }

    /// The people who would be in a race that was called now.
    pub fn entrants(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| seat.is_connected() && !seat.saved.out)
    }

    /// Enough people to start a race by being ready. Ghosts are rivals enough for one.
    pub fn has_quorum(&self) -> bool {
        self.entrants().count() >= if self.ghosts.is_empty() { 2 } else { 1 }
    }

    pub fn all_ready(&self) -> bool {
        self.entrants().all(|seat| seat.ready)
    }

    /// Those who would race if they were connected.
    fn away(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| !seat.is_connected() && !seat.saved.out)
    }

    pub fn absentees(&self) -> Vec<Absentee> {
        self.away()
            .map(|seat| Absentee { player: seat.saved.player, name: seat.saved.name.clone() })
            .collect()
    }

    /// When the last of those who are away has had time to reload.
    pub fn reloading_until(&self) -> Moment {
        self.away().filter_map(|seat| Some(seat.saved.away_since? + RELOAD_MS)).max().unwrap_or(0)
    }

    /// The same, or to come back after a restart.
    pub fn awaited_until(&self) -> Moment {
        self.away().map(|seat| seat.awaited_until).max().unwrap_or(0)
    }

    /// Of all the seats but one, to tell a new name from.
    pub fn names_but(&self, player: PlayerId) -> impl Iterator<Item = &str> {
        self.seats.iter().filter(move |seat| seat.saved.player != player).map(|seat| seat.saved.name.as_str())
    }

    pub fn rename(&mut self, rename: &Rename) {
        rename.apply(self.seats.iter_mut().map(|seat| (seat.saved.player, &mut seat.saved.name)));
        self.ghosts.rename(rename);
    }

    pub fn set_token_hash(&mut self, player: PlayerId, token_hash: String) {
        if let Ok(seat) = self.seat_mut(player) {
            seat.saved.token_hash = token_hash;
        }
    }

    pub fn mark_named_by_host(&mut self, player: PlayerId) {
        if let Ok(seat) = self.seat_mut(player) {
            seat.saved.is_named_by_host = true;
        }
    }

    pub fn add(
        &mut self,
        NewSeat { name, token_hash, bot, lag_ms }: NewSeat,
        is_stranger: bool,
        events: &mut Events,
    ) -> PlayerId {
        let (player, score) = (self.next_player, Score::default());
        let saved = SavedSeat {
            player,
            name,
            token_hash,
            bot,
            out: false,
            score,
            away_since: None,
            is_named_by_host: false,
            is_stranger,
        };
        let seat = Seat { saved, ready: false, lag_ms: lag_ms.unwrap_or(0), awaited_until: 0 };
        events.push(Event::Seated(seat.presence()));
        self.seats.reserve_exact(1);
        self.seats.push(seat);
        self.next_player += 1;
        player
    }

    pub fn remove(&mut self, player: PlayerId) -> Outcome {
        self.seats.remove(self.index_of(player)?);
        Ok(())
    }

    pub fn reconnect(&mut self, player: PlayerId, lag_ms: Option<u64>, events: &mut Events) -> Outcome {
        let seat = self.seat_mut(player)?;
        seat.lag_ms = lag_ms.unwrap_or(seat.lag_ms);
        if seat.saved.away_since.take().is_some() {
            events.push(Event::ConnectionChanged(seat.presence()));
        }
        Ok(())
    }

    pub fn disconnect(&mut self, player: PlayerId, now: Moment, events: &mut Events) -> Outcome {
        let seat = self.seat_mut(player)?;
        (seat.ready, seat.saved.away_since, seat.awaited_until) = (false, Some(now), now + RELOAD_MS);
        events.push(Event::ConnectionChanged(seat.presence()));
        Ok(())
    }

    pub fn set_lag(&mut self, player: PlayerId, ms: u64) -> Outcome {
        self.seat_mut(player)?.lag_ms = ms;
        Ok(())
    }

    pub fn set_ready(&mut self, player: PlayerId, ready: bool, events: &mut Events) -> Outcome {
        let seat = self.seat_mut(player)?;
        if std::mem::replace(&mut seat.ready, ready) != ready {
            events.push(Event::ReadyChanged(seat.presence()));
        }
        Ok(())
    }

    pub fn sit_out(&mut self, player: PlayerId, out: bool, events: &mut Events) -> Outcome {
        let seat = self.seat_mut(player)?;
        let ready = seat.ready && !out;
        if seat.saved.out == out {
            return self.set_ready(player, ready, events);
        }
        (seat.saved.out, seat.ready) = (out, ready);
        events.push(Event::SitOutChanged(seat.presence()));
        Ok(())
    }

    /// The countdown tells clients of this.
    pub fn clear_ready(&mut self) {
        self.seats.iter_mut().for_each(|seat| seat.ready = false);
    }

    pub fn take_back_ready(&mut self, events: &mut Events) {
        for seat in self.seats.iter_mut().filter(|seat| seat.ready) {
            seat.ready = false;
            events.push(Event::ReadyChanged(seat.presence()));
        }
    }

    /// Gives the challenge that they were of.
    pub fn remove_ghosts(&mut self, events: &mut Events) -> Option<Challenge> {
        events.extend(self.ghosts.presences().map(|ghost| Event::GhostRemoved { player: ghost.player }));
        std::mem::take(&mut self.ghosts).into_challenge()
    }

    pub fn add_ghosts(&mut self, rivals: Vec<u8>, challenge: Option<Challenge>, events: &mut Events) {
        self.ghosts = Ghosts::numbered_from(self.next_player, rivals, challenge);
        for ghost in self.ghosts.presences() {
            self.next_player += 1;
            events.push(Event::GhostAdded(ghost));
        }
    }

    /// Ghosts, and finishers who have left since, have no seat to add to.
    pub fn rescore(&mut self, old: Option<&Results>, new: &Results, events: &mut Events) {
        for Seat { saved, .. } in &mut self.seats {
            let before = saved.score;
            rescore(&mut saved.score, saved.player, old, new);
            events.extend((saved.score != before).then_some(Event::Scored { player: saved.player }));
        }
    }

    fn seat_mut(&mut self, player: PlayerId) -> Result<&mut Seat, NoSeat> {
        self.index_of(player).map(|index| &mut self.seats[index])
    }

    fn index_of(&self, player: PlayerId) -> Result<usize, NoSeat> {
        self.seats.binary_search_by_key(&player, |seat| seat.saved.player).map_err(|_| NoSeat(player))
    }
}

pub struct NoSeat(PlayerId);

impl From<NoSeat> for Refusal {
    fn from(NoSeat(player): NoSeat) -> Self {
        Self::new(Code::NotFound, format!("Player {player} has no seat in this room."))
    }
}
