// What the request of a league's page costs with 200 members, after one month and after three years.
// HANOI_RACE_BIN=target/release/hanoi-race node tests/browser/league-benchmark.js [EMPTY_POSTGRES_URL]
import { execFileSync } from "node:child_process";
import { createLeague, joinAll, playAttempt } from "./support/league.js";
import { startServer } from "./support/server.js";

const MEMBERS = 200;
const AGES = { "one month": 31, "three years": 1096 };
const REQUESTS = 200;
const DAY_MS = 86_400_000;

const postgres = process.argv[2];
const server = await startServer(["--no-rate-limits"], { database: postgres });

function sql(script) {
  const [program, ...options] = postgres
    ? ["psql", "--quiet", "--set", "ON_ERROR_STOP=1", postgres]
    : ["sqlite3", "-bail", "-cmd", ".timeout 10000", server.database];
  execFileSync(program, options, { input: script });
}

/** One attempt is really played. Every other entry is a copy of it with a time of its own. */
async function leagueOfAge(days) {
  const league = await createLeague(server, { puzzle: "words-medium" });
  const names = Array.from({ length: MEMBERS }, (_, index) => `Member ${index}`);
  const [owner] = await joinAll(server, league, names);
  const { ms } = (await playAttempt(server, owner)).standings[0];
  const dates = Array.from({ length: days }, (_, back) =>
    new Date(Date.now() - back * DAY_MS).toISOString().slice(0, 10),
  );
  const [id, today, first] = [league.league, dates[0], dates.at(-1)];
  const listed = dates.map((date, back) => `('${date}', ${back})`).join(",");
  sql(`
    UPDATE leagues SET created = '${first}' WHERE id = '${id}';
    UPDATE league_members SET joined = '${first}' WHERE league = '${id}';
    WITH dates (day, back) AS (VALUES ${listed})
    INSERT INTO league_days SELECT league, day, puzzle, daily, par, shortest FROM league_days, dates
      WHERE league = '${id}' AND back > 0;
    WITH dates (day, back) AS (VALUES ${listed})
    INSERT INTO league_attempts (league, date, member, room, started_at, ended, log)
      SELECT '${id}', day, members.member, '${id}' || day || '/' || members.member, started_at,
        replace(ended, '"ms":${ms},', '"ms":' || (20000 + (members.member * 7919 + back * 104729) % 90001) || ','), log
      FROM league_attempts AS model, dates, league_members AS members
      WHERE model.league = '${id}' AND model.date = '${today}' AND model.member = 0
        AND members.league = '${id}' AND back + members.member > 0
      ORDER BY day, members.member;
    ${postgres ? "ANALYZE;" : ""}`);
  return owner;
}

async function request({ league, token }) {
  const began = performance.now();
  const response = await fetch(new URL(`api/leagues/${league.league}`, server.url), {
    headers: { authorization: `Bearer ${token}`, "accept-encoding": "identity" },
  });
  const body = await response.text();
  if (!response.ok) throw new Error(body);
  return { ms: performance.now() - began, body };
}

const cases = [];
for (const [age, days] of Object.entries(AGES)) {
  const owner = await leagueOfAge(days);
  const { ms, body } = await request(owner);
  const { members, champions } = JSON.parse(body);
  if (members.some(({ streak }) => streak !== days)) throw new Error("Entries are missing.");
  cases.push({ age, owner, first: ms, bytes: body.length, months: champions.length, times: [] });
}
// In turns, so that both meet the same noise.
for (let round = 0; round < REQUESTS; round++) {
  for (const { owner, times } of cases) times.push((await request(owner)).ms);
}
await server.dispose();

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
console.table(
  cases.map(({ age, first, bytes, months, times }) => ({
    age,
    "past months": months,
    "answer, KB": Math.round(bytes / 1000),
    "first request, ms": Math.round(first),
    "median after it, ms": Number(median(times).toFixed(1)),
    ratio: Number((median(times) / median(cases[0].times)).toFixed(2)),
  })),
);
