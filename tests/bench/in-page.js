// The parts of the benchmark that run in the page. Each is sent there on its own, so they share nothing.

/** Logs the time just after the first frame that has a diagram, or when the page calls `finish`. @param {boolean} takesPoster */
export function watchLoading(takesPoster) {
  const finish = () => console.debug(performance.now());
  Object.assign(window, { finish });
  const frame = takesPoster ? ".frame" : ".frame:not(.poster)";
  const look = () => {
    const diagram = document.querySelector("str-scope")?.shadowRoot?.querySelector(`${frame} figure svg text`);
    // A page may unveil itself later in the same frame.
    if (diagram) setTimeout(() => (document.body.matches(".veiled") ? requestAnimationFrame(look) : finish()));
    else requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}

/** Sets `memory` to that of the first wasm in a page or a worker. */
export function watchMemory() {
  for (const name of /** @type {const} */ (["instantiate", "instantiateStreaming"])) {
    Object(WebAssembly)[name] = new Proxy(WebAssembly[name], {
      async apply(instantiate, receiver, given) {
        const made = await Reflect.apply(instantiate, receiver, given);
        Object(self).memory ??= (made.instance ?? made).exports.memory;
        return made;
      },
    });
  }
}

/** For steps, seeks, keystrokes' echoes, the side panes and keystrokes' diagrams, the time until the page is updated and laid out. */
export async function interactions() {
  const scope = /** @type {import("../../web/pages/element.js").StrScope} */ (document.querySelector("str-scope"));
  const find = (/** @type {string} */ selector) =>
    /** @type {HTMLInputElement} */ (scope.shadowRoot?.querySelector(selector));
  const pause = (/** @type {number} */ time) =>
    new Promise((resume) => requestAnimationFrame(() => setTimeout(resume, time)));
  // The editor and the whole engine come when the page is idle.
  await pause(3000);
  const slider = find("input[type=range]");
  const stops = Number(slider.max) + 1;

  const { handle } = scope;
  const drawn = () => new Promise((resume) => scope.addEventListener("drawn", resume, { once: true }));
  const since = (/** @type {number} */ start) => (find("figure").getBoundingClientRect(), performance.now() - start);

  /**
   * Each act has three times: until the page can be painted, until its diagram can, and that of the side panes' turn.
   * @type {(count: number, act: (turn: number) => void) => Promise<number[][]>}
   */
  async function timed(count, act) {
    /** @type {number[][]} */
    const [echoes, diagrams, asides] = [[], [], []];
    for (let turn = 0; turn < count; turn++) {
      await pause(60);
      const start = performance.now();
      act(turn);
      // Observers and Yew's scheduler run as microtasks.
      for (let hops = 0; hops < 20; hops++) await null;
      echoes.push(since(start));
      while (handle?.busy()) await drawn();
      diagrams.push(since(start));
      const later = performance.now();
      await scope.settled();
      asides.push(since(later));
    }
    return [echoes, diagrams, asides];
  }
  const seek = (/** @type {number} */ stop) => {
    slider.value = String(stop);
    slider.dispatchEvent(new InputEvent("input", { bubbles: true, composed: true }));
  };
  const type = (/** @type {number} */ turn) => {
    if (turn % 4 < 2) document.execCommand("insertText", false, "aé"[turn % 4]);
    else document.execCommand("delete");
  };

  const next = () => find(".next").click();
  // A first pass is not counted: the browser opens each font file when a step first needs it.
  await timed(stops - 1, next);
  await timed(1, () => seek(0));
  const [[, steps], [, seeks, asides]] = [
    await timed(stops - 1, next),
    await timed(60, (turn) => seek((turn * 37) % stops)),
  ];
  find(".cm-content").focus();
  // The editor puts its own caret back a moment after it gets the focus.
  await pause(200);
  // The caret goes inside the last string.
  getSelection()?.modify("move", "forward", "documentboundary");
  getSelection()?.modify("move", "backward", "character");
  await timed(8, type);
  const [echoes, diagrams] = await timed(60, type);
  await timed(1, () => type(0));
  const typed = handle?.program();
  if (!typed?.endsWith("caféa'")) throw new Error(`the keys did not reach the end of the program:\n${typed}`);
  return [steps, seeks, echoes, asides, diagrams];
}

/** The times that the browser alone takes to lay out the player's diagrams, each ready-made, in the order of the seeks. */
export async function layOutDiagrams() {
  const scope = /** @type {import("../../web/pages/element.js").StrScope} */ (document.querySelector("str-scope"));
  const pause = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume, 60)));
  const diagram = () => /** @type {Element} */ (scope.shadowRoot?.querySelector(".diagram"));
  const [handle, copies, times] = [await scope.settled(), /** @type {Node[]} */ ([]), /** @type {number[]} */ ([])];
  for (let turn = 0; turn < 60; turn++) {
    handle.seek((turn * 37) % handle.stops());
    await scope.settled();
    // The browser opens each font file when a diagram first needs it.
    await pause();
    copies.push(diagram().cloneNode(true));
  }
  for (const copy of copies) {
    await pause();
    const start = performance.now();
    diagram().replaceWith(copy);
    diagram().getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}

/** The times to replace so many bare SVG elements and lay them out: what the browser alone needs. @param {number} count */
export async function replaceShapes(count) {
  document.body.innerHTML = '<svg width="1000" height="600"></svg>';
  const [picture, times] = [/** @type {Element} */ (document.body.firstElementChild), /** @type {number[]} */ ([])];
  for (let turn = 0; turn < 70; turn++) {
    await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume, 60)));
    const start = performance.now();
    const shapes = Array.from({ length: count }, (_, index) => {
      const shape = document.createElementNS(picture.namespaceURI, index % 2 ? "rect" : "text");
      shape.setAttribute("x", String((index % 12) * 70));
      shape.setAttribute("y", String(20 + index * 3));
      if (index % 2) ["width", "height"].forEach((name) => shape.setAttribute(name, "9"));
      else shape.textContent = `header ${turn * 7 + index}`;
      return shape;
    });
    picture.replaceChildren(...shapes);
    picture.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times.slice(10);
}

/** The time to trace and draw a program. @param {string} program */
export async function timeTrace(program) {
  const scope = /** @type {import("../../web/pages/element.js").StrScope} */ (document.querySelector("str-scope"));
  const handle = await scope.settled();
  const start = performance.now();
  handle.open(`#py=3.14&code=${encodeURIComponent(program)}`);
  await scope.settled();
  if (handle.refusal()) throw new Error(handle.refusal());
  return performance.now() - start;
}

/** In JupyterLab, the time from running a notebook's second cell until the frame after its diagram is there. */
export async function timeSecondCell() {
  const runCell = () => Object(window).jupyterapp.commands.execute("notebook:run-cell-and-select-next");
  await runCell();
  await new Promise((resume) => setTimeout(resume, 1000));
  const start = performance.now();
  runCell();
  while (!document.querySelector("str-scope")?.shadowRoot?.querySelector("figure svg text"))
    await new Promise(requestAnimationFrame);
  await new Promise((resume) => setTimeout(resume));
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
