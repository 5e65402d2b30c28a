//! A rival for one who has nobody to race.

use std::num::NonZero;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use futures::FutureExt;
use futures::future::try_join_all;
use hanoi_race_shared::Board;
use hanoi_race_shared::protocol::{ClientMessage, Phase, PlayerId, RaceView, Results, Status};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::{ExitStatus, stop_signal};
use crate::move_planner::{MovePlanner, PlannedMove};
use crate::net::{Endpoint, Event, Refusal, RoomAddress, SILENCE_LIMIT, Socket, Welcome};

const RECONNECT_TIMEOUT: Duration = Duration::from_secs(300);
/// A board that needs a search takes more thought, as multiples of the pace: before the first move, and before each.
const SEARCH_FIRST_MOVE_PACES: f64 = 10.0;
const SEARCH_MOVE_PACES: f64 = 3.0;
const FIRST_MOVE_PACES: f64 = 2.0;

#[derive(Args)]
pub struct Flags {
    /// The room's link, such as http://127.0.0.1:8080/r/K7M-2QX-9PD
    link: String,
    #[arg(long, default_value = "Bot")]
    name: String,
    /// The usual time between moves on a tower; words take three times as long
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, default_value = "1s")]
    pace: Duration,
    /// The chance that a move is a wrong one, which is then undone
    #[arg(long, value_name = "SHARE", default_value_t = 0.1)]
    mistakes: f64,
    /// How many bots join
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZero<u8>,
    /// Leave after this many races [default: play on until Ctrl-C]
    #[arg(long, value_name = "N")]
    races: Option<NonZero<u32>>,
}

pub async fn run(flags: Flags) -> Result<ExitStatus> {
    ensure!((0.0..=0.9).contains(&flags.mistakes), "--mistakes must be from 0 to 0.9");
    ensure!(flags.pace <= Duration::from_secs(3600), "--pace must be an hour at most");
    let (endpoint, room) = Endpoint::of_link(&flags.link)?;
    let address = RoomAddress::existing(room);
    let stop = stop_signal().map(drop).shared();
    let bots = (0..flags.count.get()).map(|_| Bot::new(&flags).run(&endpoint, &address, stop.clone()));
    try_join_all(bots).await?;
    Ok(ExitStatus::Passed)
}

struct Bot<'a> {
    flags: &'a Flags,
    /// As the server has it, which adds a number to one that is taken.
    name: String,
    player: Option<PlayerId>,
    token: Option<String>,
    is_between_races: bool,
    is_racer: bool,
    race: Option<Race>,
    races_run: u32,
    /// When to move, or between races to say that it is ready.
    next_act: Option<Instant>,
    random: fastrand::Rng,
}

struct Race {
    id: String,
    needs_search: bool,
    planner: MovePlanner,
    /// Kept to the end, since a server that crashes may forget the last few.
    moves: Vec<PlannedMove>,
}

impl<'a> Bot<'a> {
    fn new(flags: &'a Flags) -> Self {
        Self {
            flags,
            name: flags.name.clone(),
            player: None,
            token: None,
            is_between_races: true,
            is_racer: false,
            race: None,
            races_run: 0,
            next_act: None,
            random: fastrand::Rng::new(),
        }
    }

    async fn run(
        mut self,
        endpoint: &Endpoint,
        address: &RoomAddress,
        stop: impl Future<Output = ()> + Clone,
    ) -> Result<()> {
        let (mut socket, mut welcome) = tokio::select! {
            connected = self.connect(endpoint, address) => connected?,
            () = stop.clone() => return Ok(()),
        };
        loop {
            let played = tokio::select! {
                played = self.play(&mut socket, welcome) => played,
                () = stop.clone() => Ok(()),
            };
            match played {
                Ok(()) => break,
                Err(error) if error.is::<Refusal>() => return Err(error),
                Err(error) => eprintln!("{} lost its connection ({error}), and is coming back.", self.name),
            }
            (socket, welcome) = tokio::select! {
                back = timeout(RECONNECT_TIMEOUT, self.reconnect(endpoint, address)) => {
                    back.context("the server stayed away")??
                }
                () = stop.clone() => return Ok(()),
            };
        }
        socket.leave().await;
        Ok(())
    }

    async fn connect(&self, endpoint: &Endpoint, address: &RoomAddress) -> Result<(Socket, Welcome)> {
        let first_message = ClientMessage::Join {
            name: self.name.clone(),
            token: self.token.clone(),
            new_token: None,
            bot: true,
        };
        Socket::connect(endpoint, address, &first_message).await
    }

    async fn reconnect(&self, endpoint: &Endpoint, address: &RoomAddress) -> Result<(Socket, Welcome)> {
        loop {
            sleep(Duration::from_millis(fastrand::u64(300..1500))).await;
            match self.connect(endpoint, address).await {
                Err(error) if error.downcast_ref().is_none_or(Refusal::is_temporary) => {}
                answer => return answer,
            }
        }
    }

    /// Ends well after the last race that it was asked for.
    async fn play(&mut self, socket: &mut Socket, welcome: Welcome) -> Result<()> {
        for message in self.welcomed(welcome).await? {
            socket.send(&message).await?;
        }
        while self.flags.races.is_none_or(|races| self.races_run < races.get()) {
            tokio::select! {
                frame = timeout(SILENCE_LIMIT, socket.next()) => {
                    if let Some(event) = frame.context("the server fell silent")?? {
                        self.handle_event(event).await?;
                    }
                }
                () = sleep_until(self.next_act.unwrap_or_else(Instant::now)), if self.next_act.is_some() => {
                    if let Some(message) = self.act() {
                        socket.send(&message).await?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Returns the moves that the server lacks.
    async fn welcomed(&mut self, welcome: Welcome) -> Result<Vec<ClientMessage>> {
        let room = welcome.room.context("the welcome has no snapshot")?;
        let me = room.players.iter().find(|seen| Some(seen.presence.player) == welcome.player);
        let me = me.context("the welcome gives no seat")?;
        if self.token.is_none() {
            println!(
                "{} joined room {}. Press Ready to race it, and Ctrl-C here to send it away.",
                me.presence.name, room.room
            );
        }
        (self.name, self.player) = (me.presence.name.clone(), welcome.player);
        self.token = welcome.token.or(self.token.take());
        self.is_racer = me.status == Some(Status::Racing);
        self.is_between_races = matches!(room.phase, Phase::Lobby | Phase::Results);
        self.next_act = self.is_between_races.then(Instant::now);
        room.history.iter().for_each(|results| self.race_ended(results));

        let Some(RaceView::Started { race, board, .. }) = room.race.filter(|_| self.is_racer) else {
            return Ok(Vec::new());
        };
        if self.race.as_ref().is_none_or(|known| known.id != race) {
            self.begin(race, board).await?;
        }
        self.act_after(1.0);
        let moves = self
            .race
            .iter()
            .flat_map(|race| race.moves.iter().map(|planned| planned.message(Some(&race.id))));
        Ok(moves.skip(me.moves as usize).collect())
    }

    async fn handle_event(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Countdown(countdown) => {
                self.is_racer = self.player.is_some_and(|player| countdown.racers.contains(&player));
                (self.is_between_races, self.next_act) = (false, None);
            }
            Event::Started(started) if self.is_racer => self.begin(started.race, started.board).await?,
            Event::Results(results) => {
                self.race_ended(&results);
                self.is_between_races = true;
                self.act_after(2.0);
            }
            // The host changed the puzzle, say.
            Event::Presence(seen)
                if Some(seen.player) == self.player && !seen.ready && self.is_between_races =>
            {
                self.act_after(1.0);
            }
            Event::Refused(refusal) => match &*refusal.code {
                // The race ended or began just as it acted.
                "not_racing" | "wrong_phase" => {}
                // A move was dropped, and coming back sends it again.
                "rate_limited" | "out_of_order" | "busy" => bail!("{refusal}"),
                _ => return Err(refusal.into()),
            },
            _ => {}
        }
        Ok(())
    }

    async fn begin(&mut self, id: String, board: Board) -> Result<()> {
        let planner = tokio::task::spawn_blocking(move || MovePlanner::new(board)).await??;
        let needs_search = board.game().needs_search();
        self.race = Some(Race { id, needs_search, planner, moves: Vec::new() });
        self.act_after(if needs_search { SEARCH_FIRST_MOVE_PACES } else { FIRST_MOVE_PACES });
        Ok(())
    }

    fn act(&mut self) -> Option<ClientMessage> {
        self.next_act = None;
        if self.is_between_races {
            return Some(ClientMessage::Ready { ready: true });
        }
        let race = self.race.as_mut()?;
        let planned = race.planner.next_move(self.flags.mistakes, &mut self.random)?;
        race.moves.push(planned);
        let (message, paces) =
            (planned.message(Some(&race.id)), if race.needs_search { SEARCH_MOVE_PACES } else { 1.0 });
        self.act_after(paces);
        Some(message)
    }

    fn act_after(&mut self, paces: f64) {
        let jitter = 0.5 + self.random.f64();
        self.next_act = Some(Instant::now() + self.flags.pace.mul_f64(paces * jitter));
    }

    fn race_ended(&mut self, results: &Results) {
        if self.race.take_if(|race| race.id == results.race).is_none() {
            return;
        }
        self.races_run += 1;
        let Some(own) = results.standings.iter().find(|standing| Some(standing.player) == self.player) else {
            return;
        };
        let (name, racers) = (&self.name, results.standings.len());
        match own.ms.map(Duration::from_millis) {
            Some(time) => {
                println!(
                    "{name} ranked {} of {racers}: {} moves in {time:.1?}, par {}.",
                    own.rank, own.moves, results.par
                );
            }
            None => println!("{name} did not finish."),
        }
    }
}
