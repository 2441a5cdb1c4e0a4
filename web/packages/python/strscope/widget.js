// A notebook's side of a figure. Each figure gets a copy of this file, and all of them share one element and one player.

/** @typedef {{ get: (name: string) => string, send: (content: object) => void, on: (event: string, hear: (...told: any[]) => void) => void, off: (event: string, hear: (...told: any[]) => void) => void }} Model */

/** The models that are in view. @type {{ models: Model[] }} */
const shared = (Object(globalThis)[Symbol.for("strscope")] ??= { models: [] });

/** Asks the newest figure's kernel, since an older one may have been restarted. @param {string} file @returns {Promise<Blob>} */
const get = (file) =>
  new Promise((resolve, reject) => {
    const model = shared.models.at(-1);
    /** @type {(content: { file: string }, buffers: DataView<ArrayBuffer>[]) => void} */
    function hear(content, buffers) {
      if (content.file !== file) return;
      model?.off("msg:custom", hear);
      if (buffers.length) resolve(new Blob(buffers));
      else reject(new Error(`${file} is missing`));
    }
    if (!model) return reject(new Error("no figure is in view"));
    model.on("msg:custom", hear);
    model.send({ file });
  });

async function load() {
  const script = new Blob([await get("notebook.js")], { type: "text/javascript" });
  (await import(URL.createObjectURL(script))).connect(get);
}

export default {
  /** @param {{ model: Model, el: HTMLElement }} view */
  render({ model, el }) {
    shared.models.push(model);
    // figure.py has escaped all that the user wrote.
    el.innerHTML = model.get("html");
    // Otherwise the notebook takes the arrow keys for itself.
    el.dataset.lmSuppressShortcuts = "true";
    if (!customElements.get("str-scope")) load();
    return () => void shared.models.splice(shared.models.indexOf(model), 1);
  },
};
