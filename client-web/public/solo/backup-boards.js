/**
 * The backup edition: a week of boards, written out so that they need neither the server nor
 * the generator. Each is what its key names, so hints and challenges work on it as on any other.
 * They are boards of edition 1 of the word list, whichever edition is the newest.
 */

/** @import { Setup } from "./round.js" */

const BOARDS = [
  {
    seed: "backup-2",
    tubes: "R,HARS,SOE,AWB,C",
    shortest: 8,
    route: "12 03 34 41 13 20 20 30 21 13 30 02 14 03 40 21 30 24 43 31 03 12 32 12 40 31 31 32",
  },
  {
    seed: "backup-4",
    tubes: "SLL,UBG,O,UGNA,P",
    shortest: 9,
    route: "31 40 23 02 12 10 12 32 34 31 41 13 01 31 20 23 02 30 32 03 34 14 23 02 10 31 41 40",
  },
  {
    seed: "backup-6",
    tubes: "UPNT,EHDS,,AAG,D",
    shortest: 8,
    route: "43 32 14 01 42 12 10 21 03 34 32 31 23 14 43 31 30 32 14 43 03 04 10 34 42 31 41 40",
  },
  {
    seed: "backup-7",
    tubes: "YS,OOO,RST,NK,ED",
    shortest: 9,
    route: "40 10 12 24 14 34 23 21 42 43 21 32 42 32 04 30 04 43 41 03 41 23 13 34 41 32 30 30",
  },
  {
    seed: "backup-8",
    tubes: "DU,ESH,,APDS,IST",
    shortest: 8,
    route: "14 02 42 31 01 32 42 14 40 41 03 34 14 40 31 34 13 23 20 32 34 41 43 20 43 32 40 32",
  },
  {
    seed: "backup-9",
    tubes: "LAN,FLK,OOL,UOC,",
    shortest: 8,
    route: "23 01 24 40 34 34 03 13 24 32 24 10 13 42 40 02 42 40 34 01 31 32 41 04 20 10 31 42",
  },
  {
    seed: "backup-10",
    tubes: "T,UF,CARM,T,HEOF",
    shortest: 8,
    route: "20 40 41 43 12 14 13 04 20 03 41 20 34 34 23 41 43 12 20 32 12 34 41 41 31 31 12 41",
  },
];

/**
 * @param {string} date
 * @returns {Setup}
 */
export function backupSetup(date) {
  const { seed, tubes, shortest, route } = BOARDS[new Date(date).getUTCDay()];
  return {
    key: keyOf(seed),
    board: { game: "words", tubes: tubes.split(","), edition: 1 },
    route: route.split(" ").map(([from, to]) => [Number(from), Number(to)]),
    shortest,
    daily: null,
    late: false,
  };
}

/** However the board was reached: as a backup, by a link or as a saved round. @param {string} key */
export function isBackup(key) {
  return BOARDS.some(({ seed }) => keyOf(seed) === key);
}

/**
 * A daily has a record of its own, and the same backup boards come round every week.
 * @param {Pick<Setup, "key" | "daily">} setup
 */
export function setsBests({ key, daily }) {
  return !daily && !isBackup(key);
}

/** @param {string} seed */
function keyOf(seed) {
  return `words-medium-e1:${seed}`;
}
