/** Real nginx with the project's own deploy/nginx.conf, and the services that a cluster needs. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { createServer } from "node:net";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "./test.js";

const inRepository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

function makeCertificate(folder) {
  const options = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2
    -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem`;
  execFileSync("openssl", options.split(/\s+/), { cwd: folder, stdio: "pipe" });
  return readFileSync(join(folder, "fullchain.pem"));
}

const HAS_IPV6 = Object.values(networkInterfaces())
  .flat()
  .some(({ address }) => address === "::1");

/** Changes only what its reader must change too: addresses and the certificate's place. */
function siteFile(folder, ports, nodes) {
  let text = readFileSync(inRepository("deploy/nginx.conf"), "utf8");
  for (const [pattern, replacement] of [
    [/listen (80|443)\b/g, (_, port) => `listen 127.0.0.1:${ports[port]}`],
    [/listen \[::\]:(\d+)/g, (_, port) => `${HAS_IPV6 ? "" : "# "}listen [::1]:${ports[port]}`],
    [/\/etc\/letsencrypt\/live\/example\.org/g, folder],
    [/server 127\.0\.0\.1:8080(.*)/g, nodes.map((n) => `server 127.0.0.1:${n.port}$1`).join("\n")],
  ]) {
    expect(text).toMatch(pattern);
    text = text.replace(pattern, replacement);
  }
  return text;
}

function launch(folder, site) {
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(join(folder, "site.conf"), site);
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log error.log; events {}
    http { access_log access.log; ${scratch.map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
    include site.conf; }`,
  );
  // Debian keeps nginx off an ordinary user's PATH.
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const args = ["-p", folder, "-c", "nginx.conf", "-e", "error.log"];
  return spawn("nginx", args, { env, stdio: "inherit" });
}

/** Its `flags` are for the nodes, which `start` then puts it in front of. */
export async function prepareNginx() {
  const folder = mkdtempSync(join(tmpdir(), "hanoi-race-nginx-"));
  const [ca, ports] = [makeCertificate(folder), { 80: await freePort(), 443: await freePort() }];
  const url = `https://127.0.0.1:${ports[443]}/hanoi/`;
  let child;

  async function call(path, options = {}) {
    const sent = request(new URL(path, url), { ca, agent: false, ...options }).end();
    const [response] = await once(sent, "response");
    const body = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, body };
  }

  return {
    url,
    ca,
    call,
    plainUrl: `http://127.0.0.1:${ports[80]}/hanoi/`,
    flags: ["--public-url", url, "--trusted-proxy", "127.0.0.1/32"],
    accessLog: () => readFileSync(join(folder, "access.log"), "utf8"),
    errorLog: () => readFileSync(join(folder, "error.log"), "utf8"),
    async start(...nodes) {
      child = launch(folder, siteFile(folder, ports, nodes));
      await once(child, "spawn");
      await expect(async () => expect((await call("readyz")).status).toBe(200)).toPass({
        timeout: 30_000,
      });
    },
    async dispose() {
      if (child?.kill("SIGKILL")) await once(child, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}

export const test = base.extend({
  nginx: async ({ browserName: _ }, use) => {
    const nginx = await prepareNginx();
    await use(nginx);
    await nginx.dispose();
  },

  /** URLs of a private PostgreSQL and a private NATS. */
  services: async ({ browserName: _ }, use) => {
    const folder = mkdtempSync(join(tmpdir(), "hanoi-race-services-"));
    const services = (action, ...names) =>
      execFileSync(inRepository("tests/services"), [action, folder, ...names], {
        encoding: "utf8",
      }).trim();
    try {
      await use({ postgres: services("start", "postgres"), nats: services("start", "nats") });
    } finally {
      services("stop");
      rmSync(folder, { recursive: true });
    }
  },
});

/** For a browser context: the certificate is the test's own. */
export const TRUSTING = { ignoreHTTPSErrors: true };
