// locales/README.md, "Compiled tables". This is the only file that knows where they are.
import { readFileSync, readdirSync } from "node:fs";

const FOLDER = new URL("../../../locales/compiled/", import.meta.url);
const FORMAT = 1;
const loaded = new Map();

export function table(name) {
  if (!loaded.has(name)) {
    const content = JSON.parse(readFileSync(new URL(`${name}.json`, FOLDER), "utf8"));
    if (content.format > FORMAT)
      throw new Error(`${name}.json has format ${content.format}; this port reads ${FORMAT}`);
    loaded.set(name, content);
  }
  return loaded.get(name);
}

/** The names of the tables that hold word lists. */
export function sections() {
  const names = readdirSync(FOLDER).map((file) => file.replace(/\.json$/, ""));
  return names.filter((name) => name !== "characters" && !name.endsWith("_weights"));
}
