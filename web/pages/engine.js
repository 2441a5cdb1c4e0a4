// The engine as the page sees it: jobs go in, and whatever they turn out to need is fetched.
//
// It starts from the smallest module that may do, which traps where it lacks code. The job is then begun again on the
// next larger one.

import { compiled, once, texts } from "./assets.js";
import { startThread } from "./engine-thread.js";

/** @import { Report, Task } from "./engine-server.js" */
/**
 * @typedef {object} Listener
 * @property {(told: any) => void} [onTold] Hears what each turn of the job has to tell.
 * @property {(isDownloading: boolean) => void} [onDownloading]
 * @property {AbortSignal} [signal] Takes the job back, which then never settles.
 */
/** @typedef {Listener & { task: Task, sent: string[], resolve: (told: any) => void, reject: (problem: Error) => void }} Job */
/** @typedef {{ thread: Awaited<ReturnType<typeof startThread>>, size: Size }} Engine */
/** @typedef {keyof typeof SIZES} Size */

/** A worker that has not given a job up after this long is in one heavy statement, and is replaced. */
const GRACE_MILLISECONDS = 100;
/** The whole engine is fetched this long after the first job, unless one needs it sooner. */
const IDLE_MILLISECONDS = 1500;

/** The wasm files of each size of engine, and the size to try when it traps. */
const SIZES = /** @type {const} */ ({
  basic: { files: ["engine-basic.wasm"], next: "common" },
  common: { files: ["engine-first.wasm"], next: "whole" },
  diagnosing: { files: ["engine-diagnosing.wasm"], next: "whole" },
  whole: { files: ["engine-first.wasm", "engine-rest.wasm"], next: "whole" },
});

/** A file of the site that could not be had. */
export class Missing extends Error {
  /** @param {string} file */
  constructor(file) {
    super(`${file} could not be loaded`);
    this.file = file;
  }
}

/** @type {<T>(file: string, loading: Promise<T>) => Promise<T>} */
const named = (file, loading) => loading.catch(() => Promise.reject(new Missing(file)));
const modulesOf = (/** @type {Size} */ size) =>
  Promise.all(SIZES[size].files.map((file) => named(file, compiled(file))));

/** The size that the page's first job suits, or the last that has started. @type {Size | undefined} */
let usual;
/** What jobs have asked for so far, which a new engine is given at once. @type {Map<string, string>} */
const installed = new Map();
/** @type {Map<number, Job>} */
const jobs = new Map();
/** The jobs that have been taken back, each with the timer that gives up waiting for it. @type {Map<number, ReturnType<typeof setTimeout>>} */
const leaving = new Map();
let [lastId, isWholeDue, hasWhole] = [0, false, false];
let running = once(startEngine);
/** @type {Engine | undefined} */
let engine;

/** @param {Size} [wanted] @returns {Promise<Engine>} */
async function startEngine(wanted = (usual ??= "basic")) {
  /** @type {Engine | undefined} */
  let own;
  const threading = named(
    "engine-worker.js",
    startThread((report) => own && own === engine && hear(own, report)),
  );
  try {
    // A page on disk has no download to save.
    const smallest = hasWhole || globalThis.location?.protocol === "file:" ? "whole" : wanted;
    const [thread] = await Promise.all([threading, modulesOf(smallest)]);
    // The page's own thread cannot be thrown away, so it is spared the trap.
    const size = thread.isWorker ? smallest : "whole";
    const [first, rest] = await modulesOf(size);
    thread.send({ first });
    if (rest) thread.send({ rest });
    installed.forEach((text, file) => thread.send({ file, text }));
    usual = size;
    return (own = engine = { thread, size });
  } catch (problem) {
    // If a larger engine cannot be had, the next job may do without it.
    running = once(startEngine);
    threading.then(
      (thread) => thread.stop(),
      () => {},
    );
    throw problem;
  }
}

/** @param {Size} [size] */
function restart(size) {
  engine?.thread.stop();
  leaving.forEach((timer) => clearTimeout(timer));
  leaving.clear();
  [engine, running] = [undefined, once(() => startEngine(size))];
  for (const [id, job] of jobs) submit(id, job, []);
}

/** Gives the engine a job, after the files that it has asked for. @type {(id: number, job: Job, files: string[]) => Promise<void>} */
async function submit(id, job, files) {
  const [starting, mustWait] = [running, !engine || files.length > 0];
  // Waiting even a microtask would let the player draw first, while the engine stands idle.
  if (!mustWait) return engine?.thread.send({ id, task: job.task });
  try {
    job.onDownloading?.(true);
    const [{ thread }, ...contents] = await Promise.all([starting(), ...files.map((file) => named(file, texts(file)))]);
    // A restart has submitted the job again.
    if (!jobs.has(id) || starting !== running) return;
    job.onDownloading?.(false);
    for (const [index, file] of files.entries()) {
      installed.set(file, contents[index]);
      thread.send({ file, text: contents[index] });
    }
    job.sent.push(...files);
    thread.send({ id, task: job.task });
  } catch (problem) {
    if (jobs.delete(id)) job.reject(/** @type {Error} */ (problem));
  }
}

/** @type {(from: Engine, report: Report) => void} */
function hear(from, { id, told, isDone, missing, failure, isTrap }) {
  const job = jobs.get(id);
  const fail = (/** @type {Error} */ problem) => jobs.delete(id) && job?.reject(problem);
  const damaged = missing?.find((file) => job?.sent.includes(file));
  if (isDone) {
    clearTimeout(leaving.get(id));
    leaving.delete(id);
  }
  if (isTrap) {
    if (from.size === "whole") fail(new Error(failure));
    restart(SIZES[from.size].next);
  } else if (failure !== undefined) {
    fail(new TypeError(failure));
  } else if (damaged) {
    texts.forget(damaged);
    installed.delete(damaged);
    fail(new Missing(damaged));
  } else if (job && missing) {
    submit(id, job, missing);
  } else if (job) {
    job.onTold?.(told);
    if (isDone && jobs.delete(id)) job.resolve(told);
    if (isDone) becomeWholeWhenIdle();
  }
}

function becomeWholeWhenIdle() {
  if (isWholeDue || engine?.size === "whole") return;
  isWholeDue = true;
  const takeUp = () => {
    hasWhole = true;
    // A job that is under way goes on, and the next trap brings the whole engine in.
    if (!engine || engine.size === "whole" || jobs.size > 0) return;
    restart();
    running().catch(() => {});
  };
  setTimeout(() => modulesOf("whole").then(takeUp, () => {}), IDLE_MILLISECONDS);
}

/** @param {number} id */
function takeBack(id) {
  if (!jobs.delete(id) || !engine) return;
  engine.thread.send({ id });
  if (engine.thread.isWorker)
    leaving.set(
      id,
      setTimeout(() => restart(), GRACE_MILLISECONDS),
    );
}

/** Starts the engine, for a page that is about to need it. Resolves when that is over, either way. @param {"basic" | "diagnosing"} size */
export function warmUp(size) {
  usual ??= size;
  return running().then(
    () => {},
    () => {},
  );
}

/** Resolves to what the job's last turn tells. @type {(task: Task, listener?: Listener) => Promise<any>} */
export const run = (task, listener = {}) =>
  new Promise((resolve, reject) => {
    const [id, job] = [++lastId, { ...listener, task, sent: [], resolve, reject }];
    jobs.set(id, job);
    listener.signal?.addEventListener("abort", () => takeBack(id));
    submit(id, job, []);
  });
