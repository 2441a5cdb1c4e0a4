// CodeMirror in place of a player's text box. Text passes both ways through a hidden one,
// so the player works the same with or without this file. It is loaded by its address, and imports nothing of the site's.

import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation, Compartment, EditorState, RangeSet } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { invisibleCharacters, marksOf, marks, setMarks, strayBytes } from "./editor-marks.js";
import { theme } from "./editor-theme.js";

/** @import { Handle } from "wasm/strscope-player.js" */

/** A change that the player has made: a repair, an example or a link. */
const fromPlayer = Annotation.define();
const COPIED_ATTRIBUTES = ["aria-label", "aria-describedby", "aria-invalid"];

/** The least change that turns one text into the other, so that the caret stays where it can. @type {(old: string, wanted: string) => import("@codemirror/state").ChangeSpec} */
function difference(old, wanted) {
  const most = Math.min(old.length, wanted.length);
  let [from, end] = [0, 0];
  while (from < most && old[from] === wanted[from]) from++;
  while (end < most - from && old.at(-1 - end) === wanted.at(-1 - end)) end++;
  return { from, to: old.length - end, insert: wanted.slice(from, wanted.length - end) };
}

export class Editor {
  #holder;
  #handle;
  #view;
  #settings = new Compartment();
  #settled = "";
  /** Tab indents only for someone who is editing. For anyone passing through, it goes on to the next control. */
  #isEditing = false;

  /**
   * @param {HTMLTextAreaElement} box
   * @param {Handle} handle
   */
  constructor(box, handle) {
    const [parent, hasFocus] = [box.nextElementSibling ?? undefined, box.matches(":focus")];
    this.#holder = /** @type {HTMLElement} */ (box.parentElement);
    this.#handle = handle;
    this.#view = new EditorView({
      doc: box.value,
      selection: hasFocus ? { anchor: box.selectionStart, head: box.selectionEnd } : undefined,
      parent,
      root: /** @type {ShadowRoot} */ (box.getRootNode()),
      extensions: this.#extensions(),
    });
    this.follow();
    this.mark();
    this.#holder.setAttribute("data-rich", "");
    if (hasFocus) this.#view.focus();
  }

  /** The player replaces it when the editor comes, and takes it away if it stops being editable. */
  get box() {
    return this.#holder.isConnected ? this.#holder.querySelector("textarea") : null;
  }

  #extensions() {
    /** @type {(view: EditorView, line: { from: number }) => boolean} */
    const goTo = (view, { from }) => (this.#handle.go_to_line(view.state.doc.lineAt(from).number), true);
    return [
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      syntaxHighlighting(classHighlighter),
      lineNumbers({ domEventHandlers: { click: goTo } }),
      history(),
      keymap.of([
        {
          key: "Tab",
          run: (view) => this.#isEditing && indentMore(view),
          shift: (view) => this.#isEditing && indentLess(view),
        },
        ...historyKeymap,
        ...defaultKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.domEventHandlers({
        blur: () => void (this.#isEditing = false),
        click: (_, view) => {
          this.#isEditing = true;
          if (view.state.selection.main.empty) goTo(view, view.state.selection.main);
        },
        // Typing over a selection, Chromium would keep its colour in a style attribute, which a page's policy may forbid.
        beforeinput: ({ inputType, data }, view) => {
          this.#keepSelection();
          if (inputType !== "insertText" || !data || view.state.selection.main.empty || view.state.readOnly)
            return false;
          view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
          return true;
        },
        // The player opens files itself.
        drop: (event) => Boolean(event.dataTransfer?.files.length),
      }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || !this.box || transactions.some((one) => one.annotation(fromPlayer))) return;
        this.#isEditing = true;
        this.box.value = state.doc.toString();
        this.box.dispatchEvent(new InputEvent("input", { bubbles: true }));
      }),
      this.#settings.of([]),
      invisibleCharacters,
      strayBytes,
      marks,
      theme,
    ];
  }

  /** Takes up the text box's text and settings. */
  follow() {
    const [view, { box }] = [this.#view, this];
    if (!box) return;
    const text = view.state.doc.toString();
    if (text !== box.value)
      this.#update({
        changes: difference(text, box.value),
        annotations: [fromPlayer.of(true), isolateHistory.of("full")],
      });
    const attributes = COPIED_ATTRIBUTES.filter((name) => box.hasAttribute(name)).map((name) => [
      name,
      box.getAttribute(name),
    ]);
    const settled = JSON.stringify([attributes, box.readOnly]);
    if (settled !== this.#settled) {
      this.#settled = settled;
      const own = EditorView.contentAttributes.of({ ...Object.fromEntries(attributes), tabindex: "0" });
      this.#update({ effects: this.#settings.reconfigure([own, EditorState.readOnly.of(box.readOnly)]) });
    }
  }

  /** Shows where the player is. The marks of the last trace move along with the text until the next has come. */
  mark() {
    const view = this.#view;
    if (this.#handle.busy()) return;
    const wanted = marksOf(this.#handle, view.state.doc);
    // Any update has the page laid out at once, and most steps stay within one call.
    if (!RangeSet.eq([wanted], [view.state.field(marks)])) this.#update({ effects: setMarks.of(wanted) });
    const [atWork] = this.#handle.at_work();
    if (atWork !== undefined && !view.hasFocus) this.#reveal(Math.min(atWork, view.state.doc.length));
  }

  /** @param {import("@codemirror/state").TransactionSpec} change */
  #update(change) {
    this.#keepSelection();
    this.#view.dispatch(change);
  }

  /** CodeMirror hears of a new selection only a moment later, and any update before then would undo it. */
  #keepSelection() {
    const view = this.#view;
    if (!view.hasFocus || view.composing || !view.state.selection.main.empty) return;
    const { anchorNode, anchorOffset, focusNode, focusOffset } =
      Object(view.root).getSelection?.() ?? getSelection() ?? {};
    if (!view.contentDOM.contains(anchorNode) || !view.contentDOM.contains(focusNode)) return;
    const [anchor, head] = [view.posAtDOM(anchorNode, anchorOffset), view.posAtDOM(focusNode, focusOffset)];
    if (anchor !== head) view.dispatch({ selection: { anchor, head } });
  }

  /** Scrolls the editor, and never the page. @param {number} offset */
  #reveal(offset) {
    this.#view.requestMeasure({
      key: this,
      read: (view) => ({
        ...view.lineBlockAt(Math.min(offset, view.state.doc.length)),
        room: view.scrollDOM.clientHeight,
        at: view.scrollDOM.scrollTop,
      }),
      write: ({ top, height, room, at }, view) => {
        if (top < at || top + height > at + room) view.scrollDOM.scrollTop = top - Math.max(0, room - height) / 2;
      },
    });
  }

  destroy() {
    this.#view.destroy();
    this.#holder.removeAttribute("data-rich");
  }
}
