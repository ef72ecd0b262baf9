// Part of a build: starts Python under Node.js as the worker will, and has it answer messages.
// It runs in a temporary folder, beside Pyodide and the two archives.

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "./pyodide.mjs";
import { startPython } from "./python.mjs";

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));
const read = (name) => readFileSync(pathOf(name));
let asked = "";

// Node.js would print the line that failed, and Pyodide's is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(`${error.message.trim()}\n${asked}`);
  process.exit(1);
});

const { pyodide, course } = await startPython(loadPyodide, { stdLibURL: pathOf("stdlib") }, new Uint8Array(read("packages")));
for (asked of JSON.parse(read("messages.json"))) course.answer_json(asked);
asked = "";
if (process.argv[2] === "trim") {
  pyodide.runPython(`${read("trimming.py")}\nwrite_trimmed("/stdlib", "/packages")`);
  for (const name of ["stdlib", "packages"]) writeFileSync(pathOf(name), pyodide.FS.readFile(`/${name}`));
}
