use jiff::Timestamp;
use jiff::civil::Date;

use super::{Absentee, LastBoard, LoggedMove, Marks, MatchView, PlayerId, Results, Standing, wire_types};
use crate::{Board, Choice, Key, Move, Ranking};

wire_types! {
    /// `POST /api/rooms`
    pub struct RoomCreated {
        pub room: String,
        pub watch: String,
        pub url: String,
        pub watch_url: String,
    }

    /// `GET /api/rooms/{room}/races?before=&limit=`
    pub struct RacesPage {
        /// Newest first.
        pub races: Vec<Results>,
        /// The `before` of the next page, or null on the last.
        pub next: Option<u32>,
    }

    /// `GET /api/rooms/{room}/bests?key=&before=&limit=`
    pub struct BestsPage {
        /// Newest first.
        pub bests: Vec<Best>,
        /// The `before` of the next page, or null on the last.
        pub next: Option<u32>,
    }

    /// The fewest moves that a room found on one puzzle.
    pub struct Best {
        pub key: Key,
        pub moves: u32,
        pub par: u32,
        pub vs_par: i32,
        /// Who found them first; several if they did so in one race.
        pub names: Vec<String>,
        pub race: String,
        /// That race's number in the room.
        pub number: u32,
    }

    /// `GET /api/races/{race}`
    pub struct RaceRecord {
        pub race: String,
        /// Counts its room's races from 1.
        pub number: u32,
        pub key: Key,
        pub daily: Option<Date>,
        pub board: Board,
        pub par: u32,
        pub shortest: u32,
        pub ranking: Ranking,
        pub fewest_found: Option<u32>,
        pub interrupted: bool,
        pub ms: u64,
        pub ended_at: Timestamp,
        /// The match after this round.
        #[serde(default)]
        pub r#match: Option<MatchView>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<LastBoard>>", optional))]
        pub boards: Vec<LastBoard>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<Absentee>>", optional))]
        pub away: Vec<Absentee>,
        pub standings: Vec<RecordedRun>,
    }

    pub struct RecordedRun {
        #[serde(flatten)]
        pub standing: Standing,
        pub log: Vec<LoggedMove>,
    }

    /// `GET /api/races/{race}/review/{player}`
    pub struct RunReview {
        pub player: PlayerId,
        /// The shortest finish at the start and after each move. Null where the solver's budget ran out.
        pub left: Vec<Option<u32>>,
        /// For each move that came no nearer to the win, the hint there, unless that was the move; otherwise null.
        pub better: Vec<Option<Move>>,
    }

    /// `GET /api/puzzles/{key}`
    pub struct PuzzleInfo {
        pub key: Key,
        pub board: Board,
        pub par: u32,
        /// Par's route.
        pub route: Vec<Move>,
        pub shortest: u32,
        pub fewest_found: Option<u32>,
    }

    /// `GET /api/daily?date=`. The key is `puzzle_id:seed`.
    pub struct DailyInfo {
        pub date: Date,
        pub puzzle_id: String,
        pub seed: String,
        pub shortest: u32,
        /// The midnight, UTC, that ends `date`.
        pub next_at: Timestamp,
    }

    /// `GET /api/practice?puzzle=`
    pub struct PracticeBoard {
        pub key: Key,
        pub shortest: u32,
    }

    /// `GET /api/words/{edition}`. Each list is inside the next.
    pub struct WordLists {
        pub edition: u32,
        pub common: Vec<String>,
        /// From edition 2 on.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub familiar: Option<Vec<String>>,
        pub accepted: Vec<String>,
    }

    /// `POST /api/solve` takes `board` or `key`.
    #[cfg_attr(test, ts(optional_fields))]
    pub struct SolveRequest {
        pub board: Option<Board>,
        pub key: Option<Key>,
        /// Whether to give the route that hints follow as well.
        pub hint: Option<bool>,
    }

    pub struct Solution {
        pub length: u32,
        /// A shortest route, even if the only one spells something crude.
        pub route: Vec<Move>,
        /// If it was asked for.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub hint: Option<HintedRoute>,
    }

    /// The shortest finish that spells nothing crude, with the most familiar words among equals.
    pub struct HintedRoute {
        pub route: Vec<Move>,
        /// A word that it ends on, and that the board does not spell yet. Null for a tower or a won board.
        pub word: Option<String>,
    }

    /// `POST /api/verify` takes `board` or `key`, and `route`.
    #[cfg_attr(test, ts(optional_fields))]
    pub struct VerifyRequest {
        pub board: Option<Board>,
        pub key: Option<Key>,
        pub route: Vec<Move>,
    }

    pub struct Verdict {
        pub solved: bool,
        pub moves: u32,
    }

    /// `POST /api/read`: a board and a route as people paste them.
    pub struct ReadRequest {
        /// A key, a link, JSON or typed stacks.
        pub board: String,
        #[serde(default)]
        pub route: String,
    }

    /// What was read. The route's moves have not been played.
    pub struct Reading {
        pub key: Option<Key>,
        pub board: Board,
        pub route: Vec<Move>,
    }

    /// `POST /api/challenges` takes `race`, or a solo run as `key`, `name`, `log` and `hinted`.
    #[cfg_attr(test, ts(optional_fields))]
    pub struct ChallengeRequest {
        pub race: Option<String>,
        /// With `race`: the finisher who sends the challenge.
        pub player: Option<PlayerId>,
        pub key: Option<Key>,
        pub name: Option<String>,
        pub log: Option<Vec<LoggedMove>>,
        pub hinted: Option<bool>,
    }

    pub struct ChallengeCreated {
        pub challenge: String,
        pub url: String,
    }

    /// `GET /api/challenges/{challenge}`: who is to be beaten, without seed or moves.
    pub struct ChallengeInfo {
        pub challenge: String,
        pub puzzle: Choice,
        /// Whether the board is a daily. Its date would give away its seed.
        pub is_daily: bool,
        pub par: u32,
        pub ranking: Ranking,
        pub ghosts: Vec<GhostInfo>,
        /// The index in `ghosts` of the one who sent it. That is the best of them, unless the sender said otherwise.
        #[serde(default)]
        pub sender: u32,
    }

    pub struct GhostInfo {
        pub name: String,
        pub moves: u32,
        pub ms: u64,
        pub stars: u8,
        pub hinted: bool,
        #[serde(flatten)]
        pub marks: Marks,
    }

    /// `GET /api/site`. The site's own URLs end in a slash.
    pub struct SiteInfo {
        pub version: String,
        /// From `--public-url`. Links use it whenever it is set.
        pub public_url: Option<String>,
        /// For a page opened on the server's own machine: its address on the local network.
        /// Null when the server listens on loopback alone.
        pub network_url: Option<String>,
        /// From `--ask-word-url`: where a player can ask for a word to be added.
        #[serde(default)]
        pub ask_word_url: Option<String>,
    }
}
