/** Headless Firefox, by WebDriver BiDi, which it speaks without a driver. */

import { once } from "node:events";
import { join } from "node:path";
import WebSocket from "ws";

/** Beyond those that Firefox sets for itself under automation, which come too late for some. */
const PREFERENCES = {
  "app.normandy.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  // A service that a later release adds can then find no host.
  "network.dns.disabled": true,
  "network.trr.mode": 5,
};

export async function launchFirefox(programs, { width, height, dark }) {
  const preferences = { ...PREFERENCES, "ui.systemUsesDarkTheme": Number(dark) };
  const lines = Object.entries(preferences).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  programs.write("profile/user.js", lines.join(""));
  const firefox = await programs.start(process.env.FIREFOX ?? "firefox-esr", [
    "--headless",
    "--no-remote",
    "--remote-debugging-port=0",
    "--profile",
    join(programs.home, "profile"),
  ]);
  const errors = [];
  const address = await firefox.printed(/WebDriver BiDi listening on (\S+)\n/);
  const send = await connect(`${address}/session`, ({ level, text }) => {
    if (level === "error") errors.push(text);
  });
  await send("session.new", { capabilities: {} });
  const { context } = await send("browsingContext.create", { type: "tab" });
  await send("session.subscribe", { events: ["log.entryAdded"], contexts: [context] });
  await send("browsingContext.setViewport", { context, viewport: { width, height } });

  return {
    goto: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    reload: () => send("browsingContext.reload", { context, wait: "complete" }),
    perform: (source) => send("input.performActions", { context, actions: [source] }),
    screenshot: async () => (await send("browsingContext.captureScreenshot", { context })).data,
    errors: async () => errors,
    async evaluate(expression) {
      const call = { expression, target: { context }, awaitPromise: false };
      const { result, exceptionDetails } = await send("script.evaluate", call);
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return result.value;
    },
  };
}

async function connect(address, onEvent) {
  const socket = new WebSocket(address);
  const waiting = new Map();
  let lastId = 0;
  socket.on("message", (data) => {
    const { id, type, params, result, error, message } = JSON.parse(data);
    if (type === "event") return onEvent(params);
    if (error) waiting.get(id).reject(new Error(`${error}: ${message}`));
    else waiting.get(id).resolve(result);
    waiting.delete(id);
  });
  socket.on("close", () => {
    for (const { reject } of waiting.values()) reject(new Error("Firefox has gone."));
  });
  await once(socket, "open");
  return (method, params) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      socket.send(
        JSON.stringify({ id: lastId, method, params }),
        (error) => error && reject(error),
      );
    });
}
