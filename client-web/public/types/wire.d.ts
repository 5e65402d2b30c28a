// Generated from the Rust wire types by `UPDATE_GENERATED=1 cargo test -p hanoi-race-shared`.

export type Absentee = { player: number, name: string, };

/**
 * `POST /api/leagues/{league}/attempts`
 */
export type AttemptRequest = {
/**
 * Today, unless it is given.
 */
date?: string, };

/**
 * Where an attempt is played: `join` with `token`, and then `start`.
 */
export type AttemptSeat = { room: string, token: string, date: string, };

/**
 * The fewest moves that a room found on one puzzle.
 */
export type Best = { key: Key, moves: number, par: number, vs_par: number,
/**
 * Who found them first; several if they did so in one race.
 */
names: Array<string>, race: string,
/**
 * That race's number in the room.
 */
number: number, };

/**
 * `GET /api/rooms/{room}/bests?key=&before=&limit=`
 */
export type BestsPage = {
/**
 * Newest first.
 */
bests: Array<Best>,
/**
 * The `before` of the next page, or null on the last.
 */
next: number | null, };

/**
 * A legal position of either game. It displays as people type it: stacks top first, split by commas.
 */
export type Board = { "game": "hanoi",
/**
 * Disk sizes, 1 the smallest.
 */
pegs: Array<Array<number>>, } | { "game": "words", tubes: Array<string>,
/**
 * Of the word list. The newest, if left out.
 */
edition: number, };

export type ChallengeCreated = { challenge: string, url: string, };

/**
 * `GET /api/challenges/{challenge}`: who is to be beaten, without seed or moves.
 */
export type ChallengeInfo = { challenge: string, puzzle: Choice,
/**
 * Whether the board is a daily. Its date would give away its seed.
 */
is_daily: boolean, par: number, ranking: Ranking, ghosts: Array<GhostInfo>,
/**
 * The index in `ghosts` of the one who sent it. That is the best of them, unless the sender said otherwise.
 */
sender: number, };

/**
 * `POST /api/challenges` takes `race`, or a solo run as `key`, `name`, `log` and `hinted`.
 */
export type ChallengeRequest = { race?: string,
/**
 * With `race`: the finisher who sends the challenge.
 */
player?: number, key?: Key, name?: string, log?: Array<LoggedMove>, hinted?: boolean, };

export type Champions = { month: string,
/**
 * Several, if they shared the first rank.
 */
members: Array<number>, points: number, };

/**
 * What a room plays: one board, or a kind of board that [`Key::draw`] turns into a key at each start.
 */
export type Choice = string;

/**
 * What a client sends. The first message is `join` or `watch`.
 */
export type ClientMessage = { "type": "join", name: string, token?: string | null,
/**
 * 32 random hex digits for the new seat's token. If the welcome is lost, the same join finds that seat.
 */
new_token?: string | null, bot?: boolean, } | { "type": "watch" } | { "type": "ready", ready: boolean, } | { "type": "sit_out", out: boolean, } | { "type": "move", n: number, from: number, to: number, race?: string | null,
/**
 * The race's clock when the player made the move. It counts only after the server was away.
 */
at?: number | null, } | { "type": "undo", n: number, race?: string | null,
/**
 * The race's clock when the player made the move. It counts only after the server was away.
 */
at?: number | null, } | { "type": "hint" } | { "type": "resign" } | { "type": "leave" } | { "type": "ping", t: JsonValue, } | { "type": "start" } | { "type": "configure", settings: SettingsChange, } | { "type": "end" } | { "type": "kick", player: number, } | { "type": "make_host", player: number, } | { "type": "end_match" } | { "type": "rename", name: string, player?: number | null, } | { "type": "disqualify", player: number, race?: string | null, } | { "type": "claim_host" };

export type Code = "bad_message" | "illegal_move" | "out_of_order" | "not_racing" | "not_a_player" | "not_host" | "room_not_found" | "room_full" | "room_locked" | "bad_name" | "bad_token" | "bad_settings" | "hints_off" | "replaced" | "kicked" | "wrong_phase" | "not_found" | "bad_key" | "bad_board" | "unsolvable" | "busy" | "rate_limited" | "too_many_moves" | "too_large" | "timed_out" | "bad_origin";

/**
 * `GET /api/daily?date=`. The key is `puzzle_id:seed`.
 */
export type DailyInfo = { date: string, puzzle_id: string, seed: string, shortest: number,
/**
 * The midnight, UTC, that ends `date`.
 */
next_at: string, };

/**
 * The answer to a change that has nothing to tell.
 */
export type Done = Record<symbol, never>;

/**
 * One member's attempt at one date, from its start on.
 */
export type Entry = { member: number,
/**
 * `racing` while it is under way.
 */
status: Status,
/**
 * 0 until it has ended.
 */
moves: number,
/**
 * Only a finisher has a time.
 */
ms: number | null, stars: number,
/**
 * Null while it is under way, as is `rank`.
 */
points: number | null,
/**
 * As in a race's results, among the day's entries that have ended.
 */
rank: number | null,
/**
 * Null until it has ended and the date is revealed.
 */
race: string | null, started_at: string,
/**
 * Where it ended. It comes with `race`.
 */
board?: Board, hinted?: boolean,
/**
 * The owner has struck it out.
 */
disqualified?: boolean, too_fast?: boolean, self_reported?: boolean, };

/**
 * `PATCH /api/leagues/{league}/days/{date}/entries/{member}`, for the owner.
 */
export type EntryChange = { disqualified: boolean, };

export type Game = "hanoi" | "words";

export type GhostInfo = { name: string, moves: number, ms: number, stars: number, hinted: boolean, bot: boolean,
/**
 * A recorded run from a challenge, or a computer rival. It has no seat and is never `connected`.
 */
ghost: boolean,
/**
 * The server did not see the run's times for itself: it was played alone, or while the server was away.
 */
self_reported: boolean,
/**
 * A computer rival's level, from 1 to 10. Nobody else has one.
 */
level?: number, };

/**
 * The shortest finish that spells nothing crude, with the most familiar words among equals.
 */
export type HintedRoute = { route: Array<Move>,
/**
 * A word that it ends on, and that the board does not spell yet. Null for a tower or a won board.
 */
word: string | null, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

/**
 * Names one board, and its par, for good: `hanoi-5`, `hanoi-5:SEED` or `words-medium-e1:SEED`.
 */
export type Key = string;

export type LastBoard = { player: number, board: Board, };

/**
 * `PATCH /api/leagues/{league}`, for the owner.
 */
export type LeagueChange = { name?: string, locked?: boolean,
/**
 * Hands the league over.
 */
owner?: number, };

export type LeagueCreated = { league: string, url: string, };

export type LeagueDay = { date: string,
/**
 * An attempt can be started.
 */
open: boolean, closes_at: string,
/**
 * The asker may see this date's key, races, boards and replay.
 */
revealed: boolean, key: Key | null,
/**
 * Null until somebody has started, as is `shortest`.
 */
par: number | null, shortest: number | null,
/**
 * The fewest moves of a finish that counts and took no hint.
 */
fewest_found: number | null,
/**
 * Best first, and then those under way.
 */
entries: Array<Entry>, };

export type LeagueMember = { member: number, name: string, joined: string,
/**
 * The dates in a row that they have finished. One that they can still finish does not break it.
 */
streak: number,
/**
 * The longest that had no such date in it.
 */
best_streak: number,
/**
 * They have left or were removed. Their entries stay.
 */
gone?: boolean,
/**
 * Only the owner can rename them.
 */
named_by_owner?: boolean, };

/**
 * `POST /api/leagues`
 */
export type LeagueRequest = { name: string,
/**
 * A classic tower, or any choice but a dated daily.
 */
puzzle?: Choice, ranking?: Ranking, hints?: boolean, };

/**
 * `points`, `wins` and `stars` are those of the member's best 20 days.
 */
export type LeagueRow = { member: number, points: number,
/**
 * How many of their attempts at this month's dates have ended.
 */
played: number, rank: number, wins: number, stars: number, };

/**
 * `GET /api/leagues/{league}?month=`
 */
export type LeagueView = { league: string, name: string, puzzle: Choice, ranking: Ranking, hints: boolean,
/**
 * If true, nobody can join.
 */
locked: boolean,
/**
 * Null while the league has no member.
 */
owner: number | null,
/**
 * The member whose token came with the request. Null without one, or with a wrong one.
 */
you: number | null, created: string, today: string,
/**
 * The midnight, UTC, that ends `today`.
 */
next_at: string,
/**
 * The month of `days` and `table`, as `YYYY-MM`.
 */
month: string,
/**
 * All members by rising number, and those who have gone if this answer names them.
 */
members: Array<LeagueMember>,
/**
 * Oldest first, up to today. A date from before the league is listed if it is open or has entries.
 */
days: Array<LeagueDay>,
/**
 * In rank order.
 */
table: Array<LeagueRow>,
/**
 * Whatever the month: today, yesterday, and any earlier date with an attempt under way. Newest first.
 */
open_days: Array<LeagueDay>,
/**
 * Of each month that is over and in which somebody scored, newest first.
 */
champions: Array<Champions>,
/**
 * The earliest date whose entries the owner can still strike out or restore.
 */
amendable_from: string, };

/**
 * An accepted move. An undo is logged as the move that it made.
 */
export type LoggedMove = { from: number, to: number, ms: number, undo?: boolean, };

/**
 * What sets a racer apart from a person who is playing now.
 */
export type Marks = { bot: boolean,
/**
 * A recorded run from a challenge, or a computer rival. It has no seat and is never `connected`.
 */
ghost: boolean,
/**
 * The server did not see the run's times for itself: it was played alone, or while the server was away.
 */
self_reported: boolean,
/**
 * A computer rival's level, from 1 to 10. Nobody else has one.
 */
level?: number, };

/**
 * The `match` setting as a client gives it.
 */
export type MatchRequest = { rounds: Array<Choice>, break_ms?: number, handicap?: boolean, };

export type MatchSettings = { rounds: Array<Choice>,
/**
 * From a round's results to the next countdown.
 */
break_ms: number,
/**
 * Whether the faster racers start late.
 */
handicap: boolean, };

/**
 * A match as it stands.
 */
export type MatchView = {
/**
 * The round under way, or else the latest one, from 1.
 */
round: number, rounds: number, over: boolean,
/**
 * What each round is, without any seed.
 */
puzzles: Array<Choice>,
/**
 * In rank order.
 */
table: Array<TableRow>, };

/**
 * `PATCH /api/leagues/{league}/members/{member}`
 */
export type MemberChange = { name: string, };

/**
 * `POST /api/leagues/{league}/members`
 */
export type MemberRequest = { name: string,
/**
 * 32 random hex digits for the member's token. If the answer is lost, the same request finds that member.
 */
new_token?: string, };

export type MemberToken = { member: number, token: string, };

/**
 * `GET /api/leagues/{league}/me`
 */
export type Membership = { league: string,
/**
 * The league's.
 */
name: string, puzzle: Choice, member: number, member_name: string, today: string,
/**
 * The open dates since the member joined that they have not started, newest first.
 */
waiting: Array<string>,
/**
 * The dates whose attempts they have started and not ended, newest first.
 */
under_way: Array<string>, };

/**
 * Takes the top piece of one stack to another. Stacks count from 0, and the JSON is `[from, to]`.
 */
export type Move = [number, number];

/**
 * An accepted move, and its sender's acknowledgement.
 */
export type Moved = { player: number, n: number, from: number, to: number, ms: number,
/**
 * The shortest finish from here, in Hanoi only.
 */
left?: number | null, undo?: boolean, };

export type Phase = "lobby" | "countdown" | "racing" | "results";

export type PlayerView = {
/**
 * `racing` from the countdown on; null for one who is not in the race.
 */
status: Status | null, moves: number,
/**
 * The time of the latest move, or 0.
 */
ms: number, hinted: boolean,
/**
 * Null until the start, for one who is not in the race, and for others during a covered race.
 */
board: Board | null,
/**
 * Won in this race; 0 until a finish.
 */
stars: number, score: Score,
/**
 * The player may not move until the race's clock reads this.
 */
wait_ms: number,
/**
 * The host has struck out the player's run in this race.
 */
disqualified?: boolean, player: number, name: string, connected: boolean, ready: boolean, out: boolean, bot: boolean,
/**
 * A recorded run from a challenge, or a computer rival. It has no seat and is never `connected`.
 */
ghost: boolean,
/**
 * The server did not see the run's times for itself: it was played alone, or while the server was away.
 */
self_reported: boolean,
/**
 * A computer rival's level, from 1 to 10. Nobody else has one.
 */
level?: number, };

/**
 * `GET /api/practice?puzzle=`
 */
export type PracticeBoard = { key: Key, shortest: number, };

export type Presence = { player: number, name: string, connected: boolean, ready: boolean, out: boolean, bot: boolean,
/**
 * A recorded run from a challenge, or a computer rival. It has no seat and is never `connected`.
 */
ghost: boolean,
/**
 * The server did not see the run's times for itself: it was played alone, or while the server was away.
 */
self_reported: boolean,
/**
 * A computer rival's level, from 1 to 10. Nobody else has one.
 */
level?: number, };

/**
 * `GET /api/puzzles/{key}`
 */
export type PuzzleInfo = { key: Key, board: Board, par: number,
/**
 * Par's route.
 */
route: Array<Move>, shortest: number, fewest_found: number | null, };

/**
 * `GET /api/races/{race}`
 */
export type RaceRecord = { race: string,
/**
 * Counts its room's races from 1.
 */
number: number, key: Key, daily: string | null, board: Board, par: number, shortest: number, ranking: Ranking, fewest_found: number | null, interrupted: boolean, ms: number, ended_at: string,
/**
 * The match after this round.
 */
match: MatchView | null, boards?: Array<LastBoard>, away?: Array<Absentee>, standings: Array<RecordedRun>, };

export type RaceView = { race: string, board: Board, par: number, ms: number, daily: string | null,
/**
 * The kind of board, without its seed.
 */
puzzle: Choice, shortest: number,
/**
 * What the race's clock will read at its end, once the last call has come.
 */
last_call: number | null, } | { race: string, starts_in_ms: number, };

/**
 * `GET /api/rooms/{room}/races?before=&limit=`
 */
export type RacesPage = {
/**
 * Newest first.
 */
races: Array<Results>,
/**
 * The `before` of the next page, or null on the last.
 */
next: number | null, };

export type Ranking = "fastest" | "fewest";

/**
 * `POST /api/read`: a board and a route as people paste them.
 */
export type ReadRequest = {
/**
 * A key, a link, JSON or typed stacks.
 */
board: string, route: string, };

/**
 * What was read. The route's moves have not been played.
 */
export type Reading = { key: Key | null, board: Board, route: Array<Move>, };

export type RecordedRun = { log: Array<LoggedMove>, player: number, name: string, rank: number, status: Status, moves: number, ms: number | null, stars: number, vs_par: number | null, hinted: boolean, perfect: boolean,
/**
 * The shortest finish from where the run stopped, or null if that is not known.
 */
left: number | null,
/**
 * Null for a finisher.
 */
stopped_by: StoppedBy | null,
/**
 * How late the racer had to start. It is part of `ms`.
 */
wait_ms: number,
/**
 * The host has struck the run out. It has the last rank, and no stars, points or record.
 */
disqualified: boolean,
/**
 * A finish that was faster than a person could play. It changes no rank.
 */
too_fast: boolean, bot: boolean,
/**
 * A recorded run from a challenge, or a computer rival. It has no seat and is never `connected`.
 */
ghost: boolean,
/**
 * The server did not see the run's times for itself: it was played alone, or while the server was away.
 */
self_reported: boolean,
/**
 * A computer rival's level, from 1 to 10. Nobody else has one.
 */
level?: number, };

/**
 * A refusal. It travels with `"type":"error"`, on the socket and under `/api`.
 */
export type Refusal = { code: Code,
/**
 * A sentence for a person.
 */
message: string,
/**
 * The number of the move that was refused.
 */
n?: number | null, retry_after_ms?: number | null, };

export type Results = { race: string,
/**
 * Counts the room's races from 1.
 */
number: number, key: Key,
/**
 * The date whose daily this board is.
 */
daily: string | null, par: number, shortest: number, ranking: Ranking,
/**
 * This race's fewest moves by a person without a hint.
 */
fewest_found: number | null,
/**
 * The race lived through a restart.
 */
interrupted: boolean,
/**
 * The race's clock at its end.
 */
ms: number, ended_at: string,
/**
 * In rank order.
 */
standings: Array<Standing>,
/**
 * The match after this round.
 */
match: MatchView | null,
/**
 * Where each run ended. Only a covered race has these.
 */
boards?: Array<LastBoard>,
/**
 * The seats that missed the race because they were not connected. Left out if there are none.
 */
away?: Array<Absentee>, };

/**
 * `POST /api/rooms`
 */
export type RoomCreated = { room: string, watch: string, url: string, watch_url: string, };

/**
 * `GET /api/races/{race}/review/{player}`
 */
export type RunReview = { player: number,
/**
 * The shortest finish at the start and after each move. Null where the solver's budget ran out.
 */
left: Array<number | null>,
/**
 * For each move that came no nearer to the win, the hint there, unless that was the move; otherwise null.
 */
better: Array<Move | null>, };

/**
 * A seat's running score. Each `results` adds its stars, and a win for a finisher of rank 1 who is not
 * disqualified. A ghost's stays at zero.
 */
export type Score = { wins: number, stars: number,
/**
 * How many of `wins` were in a race with no other racer. Left out while it is 0.
 */
alone?: number, };

/**
 * What the server sends. Clients ignore types and fields that they do not know.
 */
export type ServerMessage = { "type": "welcome", protocol: number, player: number | null, token: string | null, log: Array<LoggedMove>, room: Snapshot, } | { "type": "presence" } & Presence | { "type": "left", player: number, } | { "type": "room", host: number | null, settings: Settings, spectators: number, next_puzzle: Choice, } | { "type": "countdown", race: string, starts_in_ms: number, racers: Array<number>, waits: Array<Wait>, match: MatchView | null, } | { "type": "started", race: string, board: Board, par: number, daily: string | null, puzzle: Choice, shortest: number, next_puzzle: Choice, } | { "type": "moved" } & Moved | { "type": "progress", player: number, n: number, ms: number, } | { "type": "hint", from: number, to: number, n: number,
/**
 * On a word board: a word that the hinted route ends on, and that the board does not spell yet.
 */
word?: string, } | { "type": "hinted", player: number, } | { "type": "finished", player: number, moves: number, ms: number, stars: number, vs_par: number, } | { "type": "resigned", player: number, } | { "type": "disqualified", player: number, } | { "type": "last_call", ms: number, } | { "type": "results" } & Results | { "type": "amended", results: Results, } | { "type": "renamed", player: number, name: string, } | { "type": "next_round", starts_in_ms: number | null, } | { "type": "match" } & MatchView | { "type": "saving", delayed: boolean, } | { "type": "pong", t: JsonValue, } | { "type": "error" } & Refusal;

export type Settings = {
/**
 * With a `challenge`, the kind of its board and never its seed.
 */
puzzle: Choice, ranking: Ranking, hints: boolean, countdown_ms: number, time_limit_ms: number,
/**
 * If false, only the host starts a race, and nobody stands in for the host.
 */
auto_start: boolean,
/**
 * If true, no new seats are given.
 */
locked: boolean, challenge: string | null,
/**
 * Its rounds take the place of `puzzle`.
 */
match: MatchSettings | null,
/**
 * The race ends this long after the first person finishes without a hint.
 */
last_call_ms: number | null,
/**
 * The level of each computer rival.
 */
rivals: Array<number>,
/**
 * If true, nobody is sent another racer's moves or board until the results.
 */
covered: boolean,
/**
 * If true, the server names each new seat, and only the host can rename.
 */
nicknames: boolean, };

/**
 * Some settings, to make a room with or to change. A new `puzzle` ends a `challenge` or a `match`.
 */
export type SettingsChange = { puzzle?: Choice, ranking?: Ranking, hints?: boolean, countdown_ms?: number, time_limit_ms?: number, auto_start?: boolean, locked?: boolean, challenge?: string, match?: MatchRequest | null, last_call_ms?: number | null, rivals?: Array<number>, covered?: boolean, nicknames?: boolean, };

/**
 * `GET /api/site`. The site's own URLs end in a slash.
 */
export type SiteInfo = { version: string,
/**
 * From `--public-url`. Links use it whenever it is set.
 */
public_url: string | null,
/**
 * For a page opened on the server's own machine: its address on the local network.
 * Null when the server listens on loopback alone.
 */
network_url: string | null,
/**
 * From `--ask-word-url`: where a player can ask for a word to be added.
 */
ask_word_url: string | null, };

/**
 * A room as it stands. With the events that follow it, it gives the exact state.
 */
export type Snapshot = {
/**
 * The play id, or the watch id for one who came by that.
 */
room: string, watch: string, phase: Phase, settings: Settings, host: number | null, spectators: number, race: RaceView | null,
/**
 * Seats and ghosts, by rising `player`.
 */
players: Array<PlayerView>,
/**
 * Those who have finished the race under way and left since. They keep their places, unless disqualified.
 */
departed?: Array<PlayerView>,
/**
 * The latest five results, newest first.
 */
history: Array<Results>, saving_delayed: boolean,
/**
 * The match that `race` belongs to.
 */
match: MatchView | null,
/**
 * Until the next round's countdown. Null unless a break is running out by itself.
 */
next_round_in_ms: number | null,
/**
 * The next race to start, without any seed.
 */
next_puzzle: Choice, };

export type Solution = { length: number,
/**
 * A shortest route, even if the only one spells something crude.
 */
route: Array<Move>,
/**
 * If it was asked for.
 */
hint?: HintedRoute, };

/**
 * `POST /api/solve` takes `board` or `key`.
 */
export type SolveRequest = { board?: Board, key?: Key,
/**
 * Whether to give the route that hints follow as well.
 */
hint?: boolean, };

export type Standing = { player: number, name: string, rank: number, status: Status, moves: number, ms: number | null, stars: number, vs_par: number | null, hinted: boolean, perfect: boolean,
/**
 * The shortest finish from where the run stopped, or null if that is not known.
 */
left: number | null,
/**
 * Null for a finisher.
 */
stopped_by: StoppedBy | null,
/**
 * How late the racer had to start. It is part of `ms`.
 */
wait_ms: number,
/**
 * The host has struck the run out. It has the last rank, and no stars, points or record.
 */
disqualified: boolean,
/**
 * A finish that was faster than a person could play. It changes no rank.
 */
too_fast: boolean, bot: boolean,
/**
 * A recorded run from a challenge, or a computer rival. It has no seat and is never `connected`.
 */
ghost: boolean,
/**
 * The server did not see the run's times for itself: it was played alone, or while the server was away.
 */
self_reported: boolean,
/**
 * A computer rival's level, from 1 to 10. Nobody else has one.
 */
level?: number, };

export type Status = "racing" | "finished" | "resigned" | "timed_out";

/**
 * Why a run ended without a finish.
 */
export type StoppedBy = "time_limit" | "last_call" | "host" | "absence" | "resigning" | "leaving" | "removal";

export type TableRow = { player: number, name: string, points: number,
/**
 * The points of `round`, which are 0 until it ends.
 */
gained: number, rank: number,
/**
 * The rank without `gained`.
 */
previous_rank: number,
/**
 * Rounds won.
 */
wins: number, stars: number,
/**
 * The points of each round that has ended, or null for one that the player was not in.
 */
by_round: Array<number | null>,
/**
 * A computer rival's level.
 */
level?: number, };

/**
 * How hard a word board is.
 */
export type Tier = "easy" | "medium" | "hard" | "expert";

/**
 * `POST /api/leagues/{league}/members/{member}/token`
 */
export type TokenRequest = {
/**
 * 32 random hex digits to be the new token, so that a lost answer locks nobody out.
 */
new_token?: string, };

export type Verdict = { solved: boolean, moves: number, };

/**
 * `POST /api/verify` takes `board` or `key`, and `route`.
 */
export type VerifyRequest = { board?: Board, key?: Key, route: Array<Move>, };

/**
 * A racer may not move until the race's clock reads `ms`.
 */
export type Wait = { player: number, ms: number, };

/**
 * `GET /api/words/{edition}`. Each list is inside the next.
 */
export type WordLists = { edition: number, common: Array<string>,
/**
 * From edition 2 on.
 */
familiar?: Array<string>, accepted: Array<string>, };
