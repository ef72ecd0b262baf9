// Runs `answer` under Pyodide, off the page's thread. Of the messages that came while it was busy,
// only the newest of each channel is answered.

import { startPython } from "./python.js";
import { channelOf } from "./requests.js";

const RUNTIME = self.name; // The page names the worker after the address of Python's folder.
const IDLE = 300; // After so many ms without a message, another lesson is loaded.
const newest = new Map();
const turns = new MessageChannel(); // Unlike a timer, it lets newer messages in without a delay.
let course;
let idling;

async function fetched(name) {
  const response = await fetch(RUNTIME + name);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.arrayBuffer();
}

async function unpacked(name) {
  const packed = new Blob([await fetched(name)]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

function fail(error) {
  console.error(error);
  postMessage({ status: "failed" });
}

async function start() {
  const [interpreter, stdlib, packages] = [
    unpacked("interpreter.bin"),
    unpacked("stdlib.bin"),
    fetched("packages.bin"),
  ];
  Promise.all([interpreter, stdlib, packages]).catch(fail);

  // Pyodide fetches these two by name, uncompressed, and would hang if either went wrong.
  const own = {
    [`${RUNTIME}pyodide.asm.wasm`]: async () =>
      new Response(await interpreter, { headers: { "content-type": "application/wasm" } }),
    [`${RUNTIME}python_stdlib.zip`]: async () => new Response(await stdlib),
  };
  const [plainFetch, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  self.fetch = (url, options) => own[url]?.() ?? plainFetch(url, options);
  WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(fail);

  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(RUNTIME + name)),
  );
  ({ course } = await startPython(loadPyodide, { indexURL: RUNTIME, createPyodideModule }, packages));
  answerNext();
  postMessage({ status: "ready" });
}

function loadTheRest() {
  if (course.load_a_lesson()) idling = setTimeout(loadTheRest, 20);
}

function answerNext() {
  const [[channel, message] = []] = newest;
  if (!course) return;
  clearTimeout(idling);
  idling = setTimeout(loadTheRest, IDLE);
  if (!message) return;
  newest.delete(channel);
  postMessage({ message, answer: course.answer_or_error(JSON.stringify(message), message.language) });
  if (newest.size) turns.port2.postMessage(null);
}

turns.port1.onmessage = answerNext;
self.onmessage = ({ data }) => {
  if (!newest.size) turns.port2.postMessage(null);
  newest.set(channelOf(data), data);
};
start().catch(fail);
