/** The client's own text, for the tests of its structure. */

import { readdirSync, readFileSync } from "node:fs";

/** The text of each file under a folder of `client-web/` whose name matches, by its path there. */
function read(folder, pattern) {
  const root = new URL(`../../../client-web/${folder}/`, import.meta.url);
  const paths = readdirSync(root, { recursive: true }).map((path) => path.replaceAll("\\", "/"));
  const wanted = paths.filter((path) => pattern.test(path));
  return Object.fromEntries(
    wanted.map((path) => [path, readFileSync(new URL(path, root), "utf8")]),
  );
}

export const SOURCES = read("public", /\.(js|css)$/);
export const PAGES = read("pages", /\.html$/);

/** The folder directly under `public/`, or "" for the engine's files, which lie in no folder. */
export function folderOf(path) {
  return path.includes("/") ? path.split("/")[0] : "";
}
