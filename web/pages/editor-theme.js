// The editor's looks. They come with it, since the first diagram must not wait for them. The colours are theme.css's.

import { EditorView } from "@codemirror/view";

export const theme = EditorView.theme({
  "&": { maxHeight: "var(--editor-height)", fontSize: "var(--editor-text)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { overflow: "auto", fontFamily: "var(--mono)", lineHeight: "1.65" },
  ".cm-content": { padding: "7px 0", caretColor: "var(--ink)" },
  ".cm-line": { display: "flow-root", padding: "0 6px" },
  ".cm-gutters": { border: "0", background: "none", color: "var(--muted)", cursor: "pointer" },
  ".tok-keyword, .tok-bool": { color: "var(--fourth)" },
  ".tok-string, .tok-string2": { color: "var(--good)" },
  ".tok-number": { color: "var(--second)" },
  ".tok-propertyName, .tok-definition": { color: "var(--accent)" },
  ".tok-comment": { color: "var(--muted)" },
  ".cm-at-work": { background: "var(--mark)", boxShadow: "inset 3px 0 var(--mark-edge)" },
  ".cm-at-work-part": { borderBottom: "2px solid var(--mark-edge)" },
  ".cm-faulty": { boxShadow: "inset 3px 0 var(--bad)" },
  ".cm-faulty-part": {
    background: "var(--bad-ground)",
    textDecorationLine: "underline",
    textDecorationStyle: "wavy",
    textDecorationColor: "var(--bad)",
    textDecorationSkipInk: "none",
  },
  ".cm-unrun": { background: "repeating-linear-gradient(135deg, var(--terminator) 0 2px, transparent 2px 7px)" },
  ".cm-line[data-result]::after": {
    content: "attr(data-result)",
    float: "right",
    maxWidth: "60%",
    marginLeft: "12px",
    overflow: "hidden",
    color: "var(--muted)",
    fontSize: "12px",
    lineHeight: "calc(var(--editor-text) * 1.65)",
    whiteSpace: "pre",
    textOverflow: "ellipsis",
  },
  ".cm-line.cm-raises::after": { color: "var(--bad)" },
  ".cm-invisible": {
    padding: "0 2px",
    border: "1px solid var(--edge)",
    borderRadius: "3px",
    color: "var(--muted)",
    fontSize: "11px",
  },
});
