// What the editor shows besides the text: the line at work, faults, each line's result, and invisible characters.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars } from "@codemirror/view";

/** @import { Text } from "@codemirror/state" */
/** @import { DecorationSet } from "@codemirror/view" */

/** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
export const setMarks = StateEffect.define();

export const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(setMarks))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** @type {(handle: import("wasm/strscope-player.js").Handle, text: Text) => DecorationSet} */
export function marksOf(handle, text) {
  /** @type {(number: number, spec: object) => import("@codemirror/state").Range<Decoration>[]} */
  const onLine = (number, spec) =>
    number >= 1 && number <= text.lines ? [Decoration.line(spec).range(text.line(number).from)] : [];
  /** @type {(span: Uint32Array, name: string) => import("@codemirror/state").Range<Decoration>[]} */
  const onSpan = (span, name) => {
    if (span.length === 0) return [];
    const [from, to] = [...span].map((offset) => Math.min(offset, text.length));
    const part = from < to ? [Decoration.mark({ class: `cm-${name}-part` }).range(from, to)] : [];
    return [...onLine(text.lineAt(from).number, { class: `cm-${name}` }), ...part];
  };
  const results = handle.results().flatMap((row) => {
    const [, line, sign, result] = /^(\d+)(.)(.*)$/s.exec(row) ?? [];
    return onLine(Number(line), { class: sign === "!" ? "cm-raises" : "", attributes: { "data-result": result } });
  });
  const unrun = [...handle.unrun_lines()].flatMap((line) => onLine(line, { class: "cm-unrun" }));
  return Decoration.set(
    [...onSpan(handle.at_work(), "at-work"), ...onSpan(handle.faulty(), "faulty"), ...results, ...unrun],
    true,
  );
}

/** CodeMirror knows the controls. These are the odd spaces, and a joiner that joins no emoji. */
const INVISIBLE =
  /[\u00a0\u2000-\u200a\u200c\u202a-\u202c\u202f\u2060\u2068\u3000]|(?<![\p{Extended_Pictographic}\p{Emoji_Modifier}]|\ufe0f)\u200d/u;

export const invisibleCharacters = highlightSpecialChars({
  addSpecialChars: INVISIBLE,
  render: (code) =>
    Object.assign(document.createElement("span"), {
      className: "cm-invisible",
      textContent: `U+${code.toString(16).toUpperCase().padStart(4, "0")}`,
    }),
});

/** A byte that is no character, as `file/stray.rs` writes it. Backspace would take only its invisible half. */
const STRAY_BYTE = /\ufffd[\u{e0100}-\u{e017f}]/gu;

export const strayBytes = EditorView.atomicRanges.of(({ state }) => {
  const found = [...state.doc.toString().matchAll(STRAY_BYTE)];
  return Decoration.set(found.map(({ 0: stray, index }) => Decoration.mark({}).range(index, index + stray.length)));
});
