/** The cards that a won word board shows. They arrive behind the board. */

/** @import { PlayArea } from "./play-area.js" */
/** @import { Round } from "./round.js" */

import { byId, el, fill } from "../lib/dom.js";
import { button, icon } from "../lib/widgets.js";
import { dailyRecord, scores } from "../records/records.js";
import { dailyStats } from "../records/streaks.js";
import { shareOrCopy } from "../sharing/share.js";
import { shareCard, shareText } from "../sharing/share-card.js";
import { ResultCard } from "./result-card.js";
import { wordsDetails } from "./words-result.js";
import { isSameFinish, linkTo, wordsShareText } from "./words-share.js";

const result = new ResultCard();
/** What the first finish was last drawn for; it need not follow every move. */
let drawnWon = /** @type {boolean | null} */ (null);

/**
 * @param {PlayArea} playArea
 * @param {{tier: string | null, today: string, isFreshWin: boolean}} occasion
 */
export function drawFinish(playArea, { tier, today, isFreshWin }) {
  const { round } = playArea;
  if (isFreshWin) result.expectWin();
  result.show(round, () => describeWin(playArea, tier, today));
  if (round.won !== drawnWon) drawFirstFinish(round);
  drawnWon = round.won;
}

/**
 * @param {PlayArea} playArea
 * @param {string | null} tier
 * @param {string} today
 */
function describeWin(playArea, tier, today) {
  const { round } = playArea;
  const { setup, finish } = round;
  const again = button("Play again", () => {
    playArea.restart();
    scrollTo({ top: 0 });
    playArea.focus();
  });
  const share = () => shareOrCopy({ text: `${wordsShareText(round)}\n${linkTo(setup)}` });
  const onward = tier
    ? el(
        "a",
        { class: "button primary", href: `words?tier=${tier}&new` },
        "Next board",
        icon("right"),
      )
    : button("Share", share, { kind: "primary", icon: "share" });
  const { streak } = dailyStats(scores.read().dailies, today);
  const counts = setup.daily && !setup.late && streak > 1 && isSameFinish(finish, setup.daily);
  const news = counts ? [`${streak}-day streak`] : [];
  return { next: [again, onward], news, details: wordsDetails(round) };
}

/** @param {Round} round */
function drawFirstFinish({ setup, won, finish }) {
  const first = setup.daily && dailyRecord(setup.daily);
  const card = byId("first-finish");
  card.hidden = !first || (won && isSameFinish(finish, setup.daily));
  if (!first || card.hidden) return;
  const how = first.raced ? "in a race" : "before";
  fill(
    card,
    el("h2", {}, "Your first finish"),
    el("p", { class: "muted small" }, `You solved it ${how}. This counts as your daily.`),
    shareCard(shareText(first), linkTo(setup)),
  );
}
