// The parts of the benchmark that run in the page. Each is sent there on its own, so they share nothing.

/** Sets `finished` to the time of the first frame after a diagram is there. */
export function watchLoading() {
  const { promise, resolve } = Promise.withResolvers();
  Object.assign(window, { finished: promise, finish: resolve });
  const look = () => {
    const diagram = document.querySelector("str-scope")?.shadowRoot?.querySelector("figure svg text");
    if (diagram) setTimeout(() => resolve(performance.now()));
    else requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}

/** In the engine's worker, sets `memory` to the wasm's. */
export function watchMemory() {
  WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, {
    async apply(instantiate, receiver, given) {
      const instance = await Reflect.apply(instantiate, receiver, given);
      Object(self).memory ??= instance.exports.memory;
      return instance;
    },
  });
}

/** For steps, seeks and keystrokes, the time from each until the page has been updated and laid out. */
export async function interactions() {
  const scope = /** @type {import("../../web/pages/element.js").StrScope} */ (document.querySelector("str-scope"));
  const root = /** @type {ShadowRoot} */ (scope.shadowRoot);
  const [slider, box] = /** @type {HTMLInputElement[]} */ (
    ["input[type=range]", "textarea"].map((selector) => root.querySelector(selector))
  );
  const [stops, program] = [Number(slider.max) + 1, box.value];

  /** @type {(count: number, act: (turn: number) => void) => Promise<number[]>} */
  async function timed(count, act) {
    const times = [];
    for (let turn = 0; turn < count; turn++) {
      await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume, 100)));
      const start = performance.now();
      act(turn);
      await scope.settled();
      root.querySelector("figure")?.getBoundingClientRect();
      times.push(performance.now() - start);
    }
    return times;
  }
  /** @type {(control: HTMLInputElement, value: string | number) => void} */
  const enter = (control, value) => {
    control.value = String(value);
    control.dispatchEvent(new InputEvent("input", { bubbles: true, composed: true }));
  };

  const next = () => /** @type {HTMLElement} */ (root.querySelector(".next")).click();
  // A first pass is not counted: the browser opens each font file when a step first needs it.
  await timed(stops - 1, next);
  await timed(1, () => enter(slider, 0));
  return [
    await timed(stops - 1, next),
    await timed(100, (turn) => enter(slider, (turn * 37) % stops)),
    await timed(100, (turn) => enter(box, program.replace("Zoë", `Zoë${"aé我".slice(0, turn % 4)}`))),
  ];
}

/** The time to trace and draw a program. @param {string} program */
export async function timeTrace(program) {
  const scope = /** @type {import("../../web/pages/element.js").StrScope} */ (document.querySelector("str-scope"));
  const handle = await scope.settled();
  const start = performance.now();
  handle.open(`#code=${encodeURIComponent(program)}`);
  await scope.settled();
  if (handle.refusal()) throw new Error(handle.refusal());
  return performance.now() - start;
}

/**
 * Runs a heavy program to its end, and then cancels one. Gives how long the run took, the longest that the page went
 * without a turn, and the times from Cancel until the player says so and until it has traced something else.
 * @type {(program: string, endless: string) => Promise<number[]>}
 */
export async function timeHeavyRun(program, endless) {
  const pause = (milliseconds = 0) => new Promise((resume) => setTimeout(resume, milliseconds));
  const scope = /** @type {import("../../web/pages/element.js").StrScope} */ (document.querySelector("str-scope"));
  await scope.settled();
  // The page takes up the whole engine when it is idle.
  await pause(4000);
  const find = (/** @type {string} */ selector) =>
    /** @type {HTMLInputElement | null} */ (scope.shadowRoot?.querySelector(selector));
  /** @param {string} text */
  const type = (text) => {
    Object(find("textarea")).value = text;
    find("textarea")?.dispatchEvent(new InputEvent("input", { bubbles: true, composed: true }));
    return pause();
  };
  let [turn, longest] = [performance.now(), 0];
  const beat = () => ([turn, longest] = [performance.now(), Math.max(longest, performance.now() - turn)]);
  const heart = setInterval(beat, 1);

  const start = performance.now();
  await type(program);
  await scope.settled();
  const run = performance.now() - start;

  await type(endless);
  while (!find(".offer button")) await pause();
  const cancelled = performance.now();
  find(".offer button")?.click();
  while (!find("[role=alert]")?.textContent?.includes("cancelled")) await pause();
  const said = performance.now() - cancelled;
  await type("1");
  await scope.settled();
  const recovered = performance.now() - cancelled;
  await pause(50);
  clearInterval(heart);
  return [run, longest, said, recovered];
}
