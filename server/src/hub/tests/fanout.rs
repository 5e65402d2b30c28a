//! How long a message is held for players and for spectators.

use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::support::pass;
use crate::by_address::{Address, Memory};
use crate::hub::{Members, Recipient, SocketWriter};
use crate::ids::ConnId;
use crate::room::Audience;

struct Reader {
    stream: TcpStream,
    writer: Arc<SocketWriter>,
}

impl Reader {
    /// Enters a socket and welcomes it with the text `W`.
    fn welcomed(members: &mut Members, conn: ConnId, welcome: fn(ConnId) -> Audience) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let (served, _) = listener.accept().unwrap();
        served.set_nonblocking(true).and(served.set_nodelay(true)).unwrap();
        let (_, half) = tokio::net::TcpStream::from_std(served).unwrap().into_split();
        let writer = Arc::new(SocketWriter::new(
            half,
            1024,
            Memory::new(usize::MAX, usize::MAX).claim(Address::SERVER),
        ));
        members.enter(conn, Recipient::Socket(writer.clone()));
        members.send(welcome(conn), "W");
        Self { stream, writer }
    }

    /// The one-letter texts that were written since the last call. A mark is sent after them, to read up to.
    fn texts(&mut self) -> String {
        self.writer.send_text(".");
        let mut next = || {
            let mut frame = [0; 3];
            self.stream.read_exact(&mut frame).unwrap();
            Some(char::from(frame[2])).filter(|&text| text != '.')
        };
        std::iter::from_fn(&mut next).collect()
    }
}

fn players(members: &mut Members, count: u64) -> Vec<Reader> {
    (0..count).map(|conn| Reader::welcomed(members, conn, Audience::NewPlayer)).collect()
}

#[tokio::test(start_paused = true)]
async fn among_eight_players_a_move_goes_to_all_at_once() {
    let mut members = Members::default();
    let mut players = players(&mut members, 8);
    members.send(Audience::Move(Some(0)), "a");
    members.flush();
    assert_eq!((players[7].texts().as_str(), members.due()), ("Wa", None));
}

#[tokio::test(start_paused = true)]
async fn among_nine_the_mover_hears_at_once_and_the_others_after_22_ms() {
    let mut members = Members::default();
    let mut players = players(&mut members, 9);
    members.send(Audience::Move(Some(0)), "a");
    members.flush();
    assert_eq!(members.due(), Some(Instant::now() + Duration::from_millis(22)));
    pass(21).await;
    members.send(Audience::Move(Some(1)), "b");
    members.flush();
    assert_eq!([0, 1, 2].map(|conn| players[conn].texts()), ["Wa", "Wab", "W"]);
    pass(1).await;
    members.flush();
    assert_eq!([0, 1, 2].map(|conn| players[conn].texts()), ["b", "", "ab"]);
}

#[tokio::test(start_paused = true)]
async fn a_reply_does_not_overtake_the_moves_that_are_held() {
    let mut members = Members::default();
    let mut players = players(&mut members, 9);
    members.send(Audience::Move(Some(0)), "a");
    members.send(Audience::One(1), "r");
    assert_eq!(players[1].texts(), "War");
}

#[tokio::test(start_paused = true)]
async fn spectators_hear_after_80_ms_and_only_what_followed_their_welcome() {
    let mut members = Members::default();
    let mut early = Reader::welcomed(&mut members, 0, Audience::NewSpectator);
    members.send(Audience::All, "a");
    let mut late = Reader::welcomed(&mut members, 1, Audience::NewSpectator);
    members.send(Audience::All, "b");
    pass(79).await;
    members.flush();
    pass(1).await;
    assert_eq!([early.texts(), late.texts()], ["W", "W"]);
    members.flush();
    pass(0).await;
    assert_eq!([early.texts(), late.texts()], ["ab", "b"]);
}
