// What every peer does with a message: seat a player, judge a move on the 8-disk tower, name the reply.

/** @typedef {{ type: string, [field: string]: unknown }} Reply */
/** @typedef {{ player: number | null }} Member */
/** @typedef {{ type?: unknown, n?: unknown, from?: unknown, to?: unknown }} Command */

const SIZES = [1, 2, 3, 4, 5, 6, 7, 8];
const GOAL = 2;
const HOST = 0;

/** @param {string} code @returns {Reply} */
const refusal = (code) => ({ type: "error", code, message: "The peer refuses that." });

/** @param {unknown} value @returns {value is 0 | 1 | 2} */
const isPeg = (value) => value === 0 || value === 1 || value === 2;

class Tower {
  /** The peg that each disk is on, smallest disk first. */
  places = SIZES.map(() => 0);
  moves = 0;

  /** @param {number} from @param {number} to @returns {boolean} whether the move was legal */
  play(from, to) {
    const { places } = this;
    let disk = 0;
    while (disk < places.length && places[disk] !== from && places[disk] !== to) disk++;
    // The smallest disk on the two pegs is the only one that can move between them.
    if (from === to || disk === places.length || places[disk] !== from) return false;
    places[disk] = to;
    this.moves++;
    return true;
  }

  /** @returns {number} the length of the shortest finish */
  left() {
    let total = 0;
    for (let disk = SIZES.length - 1, target = GOAL; disk >= 0; disk--) {
      if (this.places[disk] === target) continue;
      total += 1 << disk;
      target = 3 - target - this.places[disk];
    }
    return total;
  }
}

export class Race {
  /** @type {Tower[]} */
  towers = [];
  startedAt = 0;

  /** @param {Member} member @param {unknown} type @param {Command} command @returns {Reply} */
  answer(member, type, command) {
    if (type === "move") return this.judge(member.player, command);
    if (type === "join" && member.player === null)
      member.player = this.towers.push(new Tower()) - 1;
    if (type === "join" || type === "watch")
      return { type: "welcome", protocol: 1, player: member.player };
    if (type !== "start") return refusal("bad_message");
    if (member.player !== HOST) return refusal("not_host");
    this.startedAt = Date.now();
    return {
      type: "started",
      race: "1",
      board: { game: "hanoi", pegs: [SIZES, [], []] },
      par: 255,
    };
  }

  /** @param {number | null} player @param {Command} command @returns {Reply} */
  judge(player, { n, from, to }) {
    if (player === null) return refusal("not_a_player");
    if (this.startedAt === 0) return refusal("not_racing");
    const tower = this.towers[player];
    if (n !== tower.moves + 1) return refusal("out_of_order");
    if (!(isPeg(from) && isPeg(to) && tower.play(from, to))) return refusal("illegal_move");
    return {
      type: "moved",
      player,
      n,
      from,
      to,
      ms: Date.now() - this.startedAt,
      left: tower.left(),
    };
  }

  /** @param {Member} member @param {string} text @returns {Reply} */
  answerJson(member, text) {
    let command;
    try {
      command = JSON.parse(text);
    } catch {
      return refusal("bad_message");
    }
    return this.answer(member, command?.type, command);
  }
}

/** @param {string} type @returns {boolean} whether a reply of this type goes to the whole room */
export const isBroadcast = (type) => type === "moved" || type === "started";
