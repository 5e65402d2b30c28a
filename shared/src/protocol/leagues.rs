use jiff::Timestamp;
use jiff::civil::Date;

use super::{Status, is_false, wire_types};
use crate::{Board, Choice, Key, Ranking};

/// A member's number, which a league never gives twice.
pub type MemberId = u32;

wire_types! {
    /// `POST /api/leagues`
    #[serde(deny_unknown_fields)]
    #[cfg_attr(test, ts(optional_fields))]
    pub struct LeagueRequest {
        #[serde(default)]
        pub name: String,
        /// A classic tower, or any choice but a dated daily.
        pub puzzle: Option<Choice>,
        pub ranking: Option<Ranking>,
        pub hints: Option<bool>,
    }

    pub struct LeagueCreated {
        pub league: String,
        pub url: String,
    }

    /// `PATCH /api/leagues/{league}`, for the owner.
    #[serde(deny_unknown_fields)]
    #[cfg_attr(test, ts(optional_fields))]
    pub struct LeagueChange {
        pub name: Option<String>,
        pub locked: Option<bool>,
        /// Hands the league over.
        pub owner: Option<MemberId>,
    }

    /// The answer to a change that has nothing to tell.
    pub struct Done {}

    /// `POST /api/leagues/{league}/members`
    #[cfg_attr(test, ts(optional_fields))]
    pub struct MemberRequest {
        #[serde(default)]
        pub name: String,
        /// 32 random hex digits for the member's token. If the answer is lost, the same request finds that member.
        pub new_token: Option<String>,
    }

    /// `POST /api/leagues/{league}/members/{member}/token`
    #[cfg_attr(test, ts(optional_fields))]
    pub struct TokenRequest {
        /// 32 random hex digits to be the new token, so that a lost answer locks nobody out.
        pub new_token: Option<String>,
    }

    pub struct MemberToken {
        pub member: MemberId,
        pub token: String,
    }

    /// `PATCH /api/leagues/{league}/members/{member}`
    pub struct MemberChange {
        pub name: String,
    }

    /// `PATCH /api/leagues/{league}/days/{date}/entries/{member}`, for the owner.
    pub struct EntryChange {
        pub disqualified: bool,
    }

    /// `POST /api/leagues/{league}/attempts`
    #[cfg_attr(test, ts(optional_fields))]
    pub struct AttemptRequest {
        /// Today, unless it is given.
        pub date: Option<Date>,
    }

    /// Where an attempt is played: `join` with `token`, and then `start`.
    pub struct AttemptSeat {
        pub room: String,
        pub token: String,
        pub date: Date,
    }

    /// `GET /api/leagues/{league}/me`
    pub struct Membership {
        pub league: String,
        /// The league's.
        pub name: String,
        pub puzzle: Choice,
        pub member: MemberId,
        pub member_name: String,
        pub today: Date,
        /// The open dates since the member joined that they have not started, newest first.
        pub waiting: Vec<Date>,
        /// The dates whose attempts they have started and not ended, newest first.
        pub under_way: Vec<Date>,
    }

    /// `GET /api/leagues/{league}?month=`
    pub struct LeagueView {
        pub league: String,
        pub name: String,
        pub puzzle: Choice,
        pub ranking: Ranking,
        pub hints: bool,
        /// If true, nobody can join.
        pub locked: bool,
        /// Null while the league has no member.
        pub owner: Option<MemberId>,
        /// The member whose token came with the request. Null without one, or with a wrong one.
        pub you: Option<MemberId>,
        pub created: Date,
        pub today: Date,
        /// The midnight, UTC, that ends `today`.
        pub next_at: Timestamp,
        /// The month of `days` and `table`, as `YYYY-MM`.
        pub month: String,
        /// All members by rising number, and those who have gone if this answer names them.
        pub members: Vec<LeagueMember>,
        /// Oldest first, up to today. A date from before the league is listed if it is open or has entries.
        pub days: Vec<LeagueDay>,
        /// In rank order.
        pub table: Vec<LeagueRow>,
        /// Whatever the month: today, yesterday, and any earlier date with an attempt under way. Newest first.
        pub open_days: Vec<LeagueDay>,
        /// Of each month that is over and in which somebody scored, newest first.
        pub champions: Vec<Champions>,
        /// The earliest date whose entries the owner can still strike out or restore.
        pub amendable_from: Date,
    }

    pub struct LeagueMember {
        pub member: MemberId,
        pub name: String,
        pub joined: Date,
        /// The dates in a row that they have finished. One that they can still finish does not break it.
        pub streak: u32,
        /// The longest that had no such date in it.
        pub best_streak: u32,
        /// They have left or were removed. Their entries stay.
        #[serde(default, skip_serializing_if = "is_false")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub gone: bool,
        /// Only the owner can rename them.
        #[serde(default, skip_serializing_if = "is_false")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub named_by_owner: bool,
    }

    pub struct LeagueDay {
        pub date: Date,
        /// An attempt can be started.
        pub open: bool,
        pub closes_at: Timestamp,
        /// The asker may see this date's key, races, boards and replay.
        pub revealed: bool,
        pub key: Option<Key>,
        /// Null until somebody has started, as is `shortest`.
        pub par: Option<u32>,
        pub shortest: Option<u32>,
        /// The fewest moves of a finish that counts and took no hint.
        pub fewest_found: Option<u32>,
        /// Best first, and then those under way.
        pub entries: Vec<Entry>,
    }

    /// One member's attempt at one date, from its start on.
    pub struct Entry {
        pub member: MemberId,
        /// `racing` while it is under way.
        pub status: Status,
        /// 0 until it has ended.
        pub moves: u32,
        /// Only a finisher has a time.
        pub ms: Option<u64>,
        pub stars: u8,
        /// Null while it is under way, as is `rank`.
        pub points: Option<u32>,
        /// As in a race's results, among the day's entries that have ended.
        pub rank: Option<u32>,
        /// Null until it has ended and the date is revealed.
        pub race: Option<String>,
        pub started_at: Timestamp,
        /// Where it ended. It comes with `race`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub board: Option<Board>,
        #[serde(default, skip_serializing_if = "is_false")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub hinted: bool,
        /// The owner has struck it out.
        #[serde(default, skip_serializing_if = "is_false")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub disqualified: bool,
        #[serde(default, skip_serializing_if = "is_false")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub too_fast: bool,
        #[serde(default, skip_serializing_if = "is_false")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub self_reported: bool,
    }

    /// `points`, `wins` and `stars` are those of the member's best 20 days.
    pub struct LeagueRow {
        pub member: MemberId,
        pub points: u32,
        /// How many of their attempts at this month's dates have ended.
        pub played: u32,
        pub rank: u32,
        pub wins: u32,
        pub stars: u32,
    }

    pub struct Champions {
        pub month: String,
        /// Several, if they shared the first rank.
        pub members: Vec<MemberId>,
        pub points: u32,
    }
}
