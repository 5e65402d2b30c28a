/** A drag that is called off plays nothing, then or later, and a clumsy tap is still a tap. */

import { centreOf, DESKTOP, ownBoard, PHONE, play } from "./support/play.js";
import { duel, ownMoves } from "./support/race.js";
import { expectPosition, openSolo } from "./support/solo.js";
import { expect, test } from "./support/test.js";

const stack = (page, index) => ownBoard(page).locator(".board-stack").nth(index);
const inHand = (page) => ownBoard(page).locator("[aria-pressed=true]");

const HANDS = {
  mouse: async ({ mouse }) => ({
    down: ({ x, y }) => mouse.move(x, y).then(() => mouse.down()),
    move: ({ x, y }) => mouse.move(x, y),
    up: () => mouse.up(),
  }),
  async finger(page) {
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    return {
      down: (point) => touch("touchStart", point),
      move: (point) => touch("touchMove", point),
      up: () => touch("touchEnd"),
      touch,
    };
  },
};

const PLACES = {
  alone: (page) => openSolo(page, "hanoi?key=hanoi-4"),
  "in a race": (page, server) => duel(server, page, { puzzle: "hanoi-4" }),
};

/** A tower at 34,1,2, where a piece left in hand on peg B has somewhere wrong to go. */
async function setUp(page, holder) {
  await play(page, [
    [0, 1],
    [0, 2],
  ]);
  await expectPosition(page, "34,1,2");
  const hand = await HANDS[holder](page);
  const pegs = [];
  for (const index of [0, 1, 2]) pegs.push(await centreOf(stack(page, index)));
  async function stroke(first, ...rest) {
    await hand.down(first);
    for (const point of rest) await hand.move(point);
    await hand.up();
  }
  return { hand, pegs, stroke };
}

for (const [holder, screen] of [
  ["mouse", DESKTOP],
  ["finger", PHONE],
]) {
  for (const [place, open] of Object.entries(PLACES)) {
    test(`${place}, a drag that a ${holder} calls off puts the piece back`, async ({
      newPage,
      server,
    }) => {
      const page = await newPage(screen);
      await open(page, server);
      const { hand, pegs, stroke } = await setUp(page, holder);
      const [a, b, c] = pegs;
      const ways = {
        "up and back": () => stroke(b, { ...b, y: b.y - 80 }, b),
        "a little way up and back": () => stroke(b, { ...b, y: b.y - 24 }, b),
        "up and let go": () => stroke(b, { ...b, y: b.y - 80 }),
        "to another peg and back": () => stroke(b, a, b),
        "off the board": () => stroke(b, a, { x: 2, y: 2 }),
        async "by Escape"() {
          await hand.down(b);
          await hand.move(a);
          await expect(ownBoard(page).locator(".target")).toHaveCount(1);
          await page.keyboard.press("Escape");
          await expect(ownBoard(page).locator(".target")).toHaveCount(0);
          await hand.up();
        },
      };
      for (const [way, callOff] of Object.entries(ways)) {
        await callOff();
        await expect(inHand(page), way).toHaveCount(0);
        await expect(ownBoard(page).locator(".held"), way).toHaveCount(0);
      }
      await stroke(c, a);
      await expectPosition(page, "234,1,");
      await expect(place === "alone" ? page.locator("#moves") : ownMoves(page)).toHaveText(/^3\b/);
    });

    test(`${place}, a ${holder} that taps one piece and drags another moves the dragged one`, async ({
      newPage,
      server,
    }) => {
      const page = await newPage(screen);
      await open(page, server);
      const { pegs, stroke } = await setUp(page, holder);
      await stroke(pegs[1]);
      await expect(inHand(page)).toHaveCount(1);
      await stroke(pegs[2], pegs[0]);
      await expectPosition(page, "234,1,");
      await expect(inHand(page)).toHaveCount(0);
    });
  }

  test(`a ${holder}'s tap may slide, even over the edge of its peg`, async ({ newPage }) => {
    const page = await newPage(screen);
    await PLACES.alone(page);
    const { pegs, stroke } = await setUp(page, holder);
    const [a, b, c] = pegs;
    const edge = (a.x + b.x) / 2;
    await stroke({ ...b, x: edge + 10 }, { ...b, x: edge - 10 });
    await expect(stack(page, 1)).toHaveAttribute("aria-pressed", "true");
    await stroke(c, { ...c, y: c.y + 20 });
    await expectPosition(page, "34,,12");
  });
}

test("a touch that the system takes away plays nothing, and a stray finger spoils no drag", async ({
  newPage,
}) => {
  const page = await newPage(PHONE);
  await PLACES.alone(page);
  const { hand, pegs } = await setUp(page, "finger");
  const [a, b, c] = pegs;
  await hand.down(b);
  await hand.move(a);
  await hand.touch("touchCancel");
  await expect(inHand(page)).toHaveCount(0);
  await expectPosition(page, "34,1,2");

  await hand.down({ ...c, id: 1 });
  await hand.move({ ...a, id: 1 });
  await hand.touch("touchStart", { ...a, id: 1 }, { ...b, id: 2 });
  await hand.up();
  await expectPosition(page, "234,1,");
  await expect(inHand(page)).toHaveCount(0);
});

test("a drag that Escape ended does not drop a piece that a key has lifted since", async ({
  page,
}) => {
  await PLACES.alone(page);
  const { hand, pegs } = await setUp(page, "mouse");
  await hand.down(pegs[2]);
  await hand.move(pegs[0]);
  await page.keyboard.press("Escape");
  await page.keyboard.press("2");
  await hand.up();
  await expect(stack(page, 1)).toHaveAttribute("aria-pressed", "true");
  await expectPosition(page, "34,1,2");
});
