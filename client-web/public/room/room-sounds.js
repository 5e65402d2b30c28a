/** What a room sounds like. A board makes its own player's sounds: lift, drop, word and win. */

/** @import { Session } from "../room-client/session.js" */
/** @import { Room } from "../room-client/state.js" */
import { isPlaced } from "../lib/run-outcome.js";
import { expectSound, play } from "../lib/sound.js";
import { lastCallOf } from "../room-client/state.js";

const COUNTED_SECONDS = 3;
/** A crowd's finishes would be noise, so only the podium's are heard, and not on top of each other. */
const FINISHES_HEARD = 3;
const FINISH_GAP_MS = 700;
/** The last call and the champion follow a finish at once, and let it ring first. */
const AFTER_FINISH_MS = 900;

/** @param {Session} session */
export function soundsFor(session) {
  /** @type {ReturnType<typeof setTimeout>[]} */
  let counts = [];
  let before = session.room;
  let finishAt = Number.NEGATIVE_INFINITY;

  /** Counts down to one's own start, which a wait makes later than the race's. */
  function countDown() {
    counts.forEach(clearTimeout);
    counts = [];
    const { room, player } = session;
    if (!room || (room.phase !== "countdown" && !session.isRacing)) return;
    const waitMs = player?.wait_ms ?? 0;
    // Without a wait, the server's `started` is the signal to go.
    for (let second = waitMs > 0 ? 0 : 1; second <= COUNTED_SECONDS; second++) {
      const inMs = room.zeroAt + waitMs - second * 1000 - performance.now();
      if (inMs > -100) counts.push(setTimeout(() => play(second ? "count" : "go"), inMs));
    }
  }

  /** A hidden tab can lose its socket, and come back to a race that has begun. @param {Room} was */
  function hasMissedStart({ phase, race }) {
    const sawStart = phase === "racing" && race?.race === session.room?.race?.race;
    return !sawStart && session.mayMove;
  }

  /** @param {number} finisher */
  function hearFinish(finisher) {
    const home = session.room?.players.filter(isPlaced).length ?? 0;
    const now = performance.now();
    if (home > FINISHES_HEARD || now < finishAt + FINISH_GAP_MS) return;
    finishAt = now;
    if (finisher !== session.me) play(home === 1 && !session.run ? "win" : "rival");
  }

  /** @param {"lastCall" | "champion"} name */
  function playAfterFinish(name) {
    setTimeout(() => play(name), AFTER_FINISH_MS);
  }

  session.subscribe((message) => {
    if (session.status === "idle") counts.forEach(clearTimeout);
    const [was, now] = [before, session.room];
    before = now;
    switch (message?.type) {
      case "welcome":
        if (was && hasMissedStart(was)) play("go");
        return countDown();
      case "countdown":
        return countDown();
      case "started":
        if (!session.player?.wait_ms) play("go");
        return countDown();
      case "finished":
        return hearFinish(message.player);
      case "last_call":
        // One that is put off, or withdrawn, is no cause for alarm.
        if (!was || !now || lastCallOf(was) || !lastCallOf(now)) return;
        return session.player?.status === "finished" || playAfterFinish("lastCall");
      case "results":
        countDown();
        return message.match?.over && playAfterFinish("champion");
      case "match":
        return message.over && !was?.match?.over && play("champion");
    }
  });
  expectSound();
  countDown();
}
