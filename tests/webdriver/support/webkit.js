/** WebKitGTK on a display of its own, by classic WebDriver. */

import { execFileSync } from "node:child_process";
import { expect } from "@playwright/test";

export async function launchWebKit(programs, { width, height, dark }) {
  const xvfb = await programs.start(
    "Xvfb",
    "-displayfd 1 -nolisten tcp -screen 0 1600x1200x24".split(" "),
  );
  // The toolbar would keep the window wider than a phone.
  programs.write(".config/gtk-3.0/gtk.css", "* { min-width: 0; padding: 0; margin: 0; }");
  const driver = await programs.start("WebKitWebDriver", ["--host=127.0.0.1", "--port=0"], {
    DISPLAY: `:${await xvfb.printed(/^(\d+)\n/m)}`,
    // Otherwise GTK may start a bus, which would outlive the test.
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    GTK_THEME: dark ? "Adwaita:dark" : "Adwaita",
  });
  const sessions = `http://127.0.0.1:${await portOf(driver.pid)}/session`;
  const { sessionId } = await call(sessions, { capabilities: {} });
  const send = (command, body) => call(`${sessions}/${sessionId}/${command}`, body);
  const run = (script) => send("execute/sync", { script, args: [] });
  const evaluate = (expression) => run(`(${recordErrors})(); return ${expression};`);

  const toolbar = await run("return outerHeight - innerHeight");
  await send("window/rect", { width, height: height + toolbar });
  await expect.poll(() => run("return [innerWidth, innerHeight]")).toEqual([width, height]);

  return {
    goto: (url) => send("url", { url }),
    reload: () => send("refresh", {}),
    perform: (source) => send("actions", { actions: [source] }),
    errors: () => run('return JSON.parse(sessionStorage.getItem("test:errors")) ?? []'),
    evaluate,
    async screenshot() {
      await run(`return (${passFrames})()`);
      return send("screenshot");
    },
  };
}

/** The driver's screenshot is of the last frame shown, which may be from before a change. */
async function passFrames() {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}

/** The driver reports no errors, so a page keeps its own, from the test's first look at it. */
function recordErrors() {
  if (window.recordsErrors) return;
  window.recordsErrors = true;
  const record = (text) => {
    const earlier = JSON.parse(sessionStorage.getItem("test:errors")) ?? [];
    sessionStorage.setItem("test:errors", JSON.stringify([...earlier, text]));
  };
  addEventListener("error", ({ message }) => record(message));
  addEventListener("unhandledrejection", ({ reason }) => record(String(reason)));
}

/** The driver does not say which port it was given. */
async function portOf(pid) {
  const listening = new RegExp(`127\\.0\\.0\\.1:(\\d+) .*pid=${pid},`);
  const find = () => listening.exec(execFileSync("ss", ["-Hltnp"]))?.[1];
  await expect.poll(find, "WebKitWebDriver listens").toBeDefined();
  return find();
}

async function call(url, body) {
  const method = body ? "POST" : "GET";
  // A driver that hangs then fails one step, rather than the whole test and its clearing up.
  const signal = AbortSignal.timeout(90_000);
  const response = await fetch(url, { method, body: JSON.stringify(body), signal });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}
