// The engine's side of its talk with the page. It is the same in a worker and on the page's own thread.

import { addPart } from "./wasm-part.js";
import start, { Job, install } from "wasm/strscope-engine.js";

/**
 * @typedef {{ answer: Uint8Array } | { trace: object } | { name: number } | Subject & { language: string, reading?: number }} Task
 *   With a `reading`, it is the whole text of that finding that is wanted.
 * @typedef {{ paste: string } | { file: Uint8Array }} Subject
 * @typedef {{ first: WebAssembly.Module } | { rest: WebAssembly.Module } | { file: string, text: string } | { id: number, task?: Task }} Order
 *   An `id` with no task takes that job back.
 * @typedef {{ id: number, told?: unknown, isDone?: boolean, missing?: string[], failure?: string, isTrap?: boolean }} Report
 */

/** How long jobs may go on before the thread hears its other messages. */
const SLICE_MILLISECONDS = 25;

/** @param {Task} task */
function begin(task) {
  if ("answer" in task) return Job.answer(task.answer);
  if ("trace" in task) return Job.trace(task.trace);
  if ("name" in task) return Job.name_of(task.name);
  const { language, reading } = task;
  return "paste" in task
    ? Job.diagnose_paste(task.paste, language, reading)
    : Job.diagnose_file(task.file, language, reading);
}

/** Gives the function that takes the page's orders. @param {(report: Report) => void} report @returns {(order: Order) => void} */
export function serve(report) {
  /** @type {Map<number, Task>} */
  const wanted = new Map();
  /** @type {Promise<WebAssembly.ModuleImports>} */
  let engine;
  let isBroken = false;

  /** @type {(id: number, task: Task) => Promise<void>} */
  async function work(id, task) {
    await engine;
    if (isBroken) return;
    const job = begin(task);
    for (let due = performance.now() + SLICE_MILLISECONDS; wanted.get(id) === task;) {
      const told = job.advance();
      const [missing, isDone] = [job.missing(), job.is_done()];
      if (missing.length || isDone) wanted.delete(id);
      report(missing.length ? { id, missing } : { id, told, isDone });
      if (performance.now() < due) continue;
      await new Promise((resume) => setTimeout(resume));
      if (isBroken) return;
      due = performance.now() + SLICE_MILLISECONDS;
    }
    job.free();
  }

  /** A trap leaves the instance in no state to go on. @type {(id: number, problem: unknown) => void} */
  function fail(id, problem) {
    const isTrap = problem instanceof WebAssembly.RuntimeError || problem instanceof RangeError;
    isBroken ||= isTrap;
    report({ id, failure: String(Object(problem).message), isTrap });
  }

  return (order) => {
    if ("first" in order) {
      engine = start({ module_or_path: order.first }).then((exports) => ({ ...exports }));
    } else if ("rest" in order) {
      engine = engine.then(async (primary) => (await addPart(order.rest, primary), primary));
    } else if ("file" in order) {
      engine = engine.then((exports) => (install(order.file, order.text), exports));
    } else if (order.task) {
      wanted.set(order.id, order.task);
      work(order.id, order.task).catch((problem) => fail(order.id, problem));
    } else {
      wanted.delete(order.id);
      report({ id: order.id, isDone: true });
    }
  };
}
