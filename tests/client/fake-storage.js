import { readFileSync } from "node:fs";

/** Puts a local storage in place that holds these items, and returns its contents. */
export function fakeStorage(items = {}, overrides = {}) {
  const contents = new Map(
    Object.entries(items).map(([name, value]) => [
      name,
      typeof value === "string" ? value : JSON.stringify(value),
    ]),
  );
  const value = {
    getItem: (name) => contents.get(name) ?? null,
    setItem: (name, text) => contents.set(name, text),
    removeItem: (name) => contents.delete(name),
    ...overrides,
  };
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
  return contents;
}

/** Storage as the first release wrote it. The file never changes. */
export function firstFormat() {
  return JSON.parse(readFileSync(new URL("../fixtures/browser-storage-1.json", import.meta.url)));
}
