import { SOUNDS } from "../../../client-web/public/lib/tones.js";
import { expect, loadModule } from "./test.js";

/**
 * The sounds that a page starts, named from the oscillators' pitches. The page tells of them through
 * its console, because asking it would count as a gesture.
 */
export async function listenTo(page) {
  const heard = [];
  page.on("console", (message) => {
    const [, notes] = /^notes (.*)/.exec(message.text()) ?? [];
    if (notes) heard.push(Object.keys(SOUNDS).find((name) => SOUNDS[name].notes.join() === notes));
  });
  await page.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.audio = this;
      }
    };
    const { start } = OscillatorNode.prototype;
    const notes = [];
    OscillatorNode.prototype.start = function (at) {
      if (notes.length === 0) queueMicrotask(() => console.debug(`notes ${notes.splice(0)}`));
      notes.push(Math.round(12 * Math.log2(this.frequency.value / 523.25)));
      window.noteEnded = new Promise((resolve) => this.addEventListener("ended", () => resolve()));
      start.call(this, at);
    };
  });
  return heard;
}

/** A sound that had to wait for either of these would be dropped as late. */
export async function awaitAudio(page) {
  await expect.poll(() => page.evaluate(() => window.audio?.state)).toBe("running");
  await loadModule(page, "lib/tones.js");
}
