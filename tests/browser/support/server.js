/** Runs the real binary for a test. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const BINARY =
  process.env.HANOI_RACE_BIN ??
  fileURLToPath(new URL("../../../target/debug/hanoi-race", import.meta.url));

/**
 * Starts a server on a free port with a database of its own. It keeps its rate limits unless
 * the flags lift them, but never sheds load, since test machines are often busy.
 * With `now`, its wall clock starts at that moment, and `setClock` moves it.
 */
export async function startServer(flags = [], { listen = "127.0.0.1:0", database, now } = {}) {
  if (!existsSync(BINARY))
    throw new Error(`${BINARY} is missing: build it, or set HANOI_RACE_BIN.`);
  const folder = mkdtempSync(join(tmpdir(), "hanoi-race-"));
  database ??= join(folder, "test.db");
  const lag = flags.includes("--max-lag") ? [] : ["--max-lag", "0s"];
  const clock = now ? fakeClock(join(folder, "clock"), now) : null;
  const launchAt = (address) =>
    launch(["serve", "--listen", address, "--database", database, ...lag, ...flags], clock?.env);

  let { child, port } = await launchAt(listen);
  const url = `http://127.0.0.1:${port}/`;

  async function end(signal) {
    if (child.exitCode !== null || child.signalCode !== null) return;
    child.kill(signal);
    await once(child, "exit");
  }

  async function call(path, options) {
    const response = await fetch(new URL(path, url), options);
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }

  return {
    url,
    port,
    database,
    setClock: clock?.set,
    get: (path) => call(path),
    post: (path, body = {}) =>
      call(path, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
      }),
    /** Takes the database's write lock, as a careless operator might. Gives the way to let go. */
    async blockWrites() {
      const holder = spawn("sqlite3", ["-bail", "-cmd", ".timeout 10000", database]);
      holder.stdin.write("BEGIN IMMEDIATE; SELECT 'held';\n");
      await once(holder.stdout, "data");
      return () => holder.stdin.end();
    },
    stop: () => end("SIGTERM"),
    kill: () => end("SIGKILL"),
    /** Stops it if need be, and starts it again on the same port and database. */
    async restart() {
      await end("SIGTERM");
      ({ child } = await launchAt(listen.replace(/\d+$/, port)));
    },
    async dispose() {
      await end("SIGKILL");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** By libfaketime, which leaves the monotonic clock true, so races are still timed. */
function fakeClock(file, now) {
  function set(moment) {
    const seconds = Math.ceil((Date.parse(moment) - Date.now()) / 1000);
    // The server must never read half a file.
    writeFileSync(`${file}.new`, seconds < 0 ? `${seconds}` : `+${seconds}`);
    renameSync(`${file}.new`, file);
  }
  set(now);
  const library = execFileSync(fileURLToPath(new URL("../../faketime-library", import.meta.url)));
  const env = {
    ...process.env,
    LD_PRELOAD: String(library).trim(),
    FAKETIME_TIMESTAMP_FILE: file,
    FAKETIME_NO_CACHE: "1",
    FAKETIME_DONT_FAKE_MONOTONIC: "1",
  };
  return { set, env };
}

function launch(args, env) {
  const child = spawn(BINARY, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  const reap = () => child.kill("SIGKILL");
  process.once("exit", reap);
  let log = "";
  child.stderr.on("data", (chunk) => {
    log = (log + chunk).slice(-4000);
  });
  return new Promise((resolve, reject) => {
    child.once("error", reject);
    child.once("close", (code) => {
      process.off("exit", reap);
      reject(new Error(`The server ended with ${code} before it was ready:\n${log}`));
    });
    createInterface({ input: child.stdout }).once("line", (line) => {
      const port = /http:\/\/\S+:(\d+)/.exec(line)?.[1];
      if (port) resolve({ child, port: Number(port) });
      else reject(new Error(`The server's first line holds no address: ${line}`));
    });
  });
}
