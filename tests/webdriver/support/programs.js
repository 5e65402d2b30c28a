/** The programs behind one browser, with a home folder that nothing else has used. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export class Programs {
  home = mkdtempSync(join(tmpdir(), "hanoi-race-browser-"));
  /** All that they have printed. */
  log = "";
  #children = [];

  write(path, text) {
    const file = join(this.home, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }

  /** Gives its `pid`, and `printed`, which waits for a pattern and gives the first group. */
  async start(command, args, env = {}) {
    const child = spawn(command, args, {
      // The rest of the environment would lead it to the user's desktop, settings and proxy.
      env: { PATH: process.env.PATH, HOME: this.home, TMPDIR: this.home, LANG: "C.UTF-8", ...env },
      // In a group of its own, since a launcher's script passes no signal on to its browser.
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    await once(child, "spawn");
    this.#children.unshift(child);
    // A test that runs out of time may never get to `dispose`.
    const reap = () => process.kill(-child.pid);
    process.once("exit", reap);
    child.once("exit", () => process.off("exit", reap));
    let output = "";
    let onOutput = () => {};
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        this.log += chunk;
        onOutput();
      });
    }
    const printed = (pattern) =>
      new Promise((resolve, reject) => {
        child.once("close", () => reject(new Error(`${command} ended too soon:\n${output}`)));
        onOutput = () => pattern.test(output) && resolve(pattern.exec(output)[1]);
        onOutput();
      });
    return { pid: child.pid, printed };
  }

  /** Ends them, the latest first. */
  async dispose() {
    for (const child of this.#children) {
      if (child.exitCode !== null || child.signalCode !== null) continue;
      process.kill(-child.pid);
      await once(child, "exit");
    }
    // A browser's other processes may write there for a moment longer.
    await rm(this.home, { recursive: true, force: true, maxRetries: 10 });
  }
}
