/** What to trace. Give `program` or `source_hex`. */
export interface Request {
  /** The lines, as typed. */
  program?: string;
  /** A script's own bytes, in hex. */
  source_hex?: string;
  /** `"2.7"`, or `"3.9"` to `"3.15"`. The default is the newest. */
  python?: string;
  mode?: "prompt" | "script";
  /** The default is Linux. */
  platform?: "linux" | "windows";
  /** The encoding of standard output, or `null` for a pipe. The default is UTF-8. On Windows, the console's code page. */
  terminal?: string | null;
  /** Start with how the codec registry is set up. */
  prologue?: boolean;
  /** The encoding that `open` assumes outside UTF-8 mode. The default is UTF-8, or on Windows `"cp1252"`. */
  locale?: string;
  /** Turns UTF-8 mode on or off. The default is on from 3.15. */
  utf8?: boolean;
  /** What `open` can find: names, and contents in hex. */
  files?: Record<string, string>;
  /** Gives each step a `caption` in this language. */
  lang?: "en" | "zh-CN";
}

/** Later releases may add fields and kinds. */
export type Effect =
  | { op: "malloc" | "place"; addr: number; size: number; type: string }
  | { op: "realloc" | "copy"; addr: number; to: number; size: number }
  | { op: "free" | "result"; addr: number }
  | { op: "write"; addr: number; hex: string }
  | { op: "bind"; name: string; addr: number | null }
  | { op: "output"; hex: string }
  | { op: "raise"; type: string; message: string; note: string | null }
  | { op: "warn"; type: string; message: string }
  | { op: "report"; text: string }
  | { op: "search"; name: string }
  | { op: "import"; module: string };

export interface Step {
  /** Counted from 1. The prologue is line 0. */
  line: number;
  phase: "startup" | "compile" | "run" | "echo";
  /** CPython's functions, outermost first. */
  stack: string[];
  /** The innermost of the program's own frames, as an index into `frames`. The module's code has none. */
  frame?: number;
  /** The kind of step. */
  event: string;
  /** What its caption mentions. These may change between releases. */
  values: Record<string, string | number>;
  effects: Effect[];
  caption?: string;
}

/** A call of one of the program's own functions. */
export interface Frame {
  name: string;
  /** An earlier index into `frames`. There is none if the module's code made the call. */
  caller?: number;
}

/** A trace, or why there is none. A run that is refused part of the way has both `steps` and `refused`. */
export type Answer =
  | { format: 1; steps: Step[]; frames?: Frame[]; refused?: string }
  | { refused: string; format?: undefined; steps?: undefined; frames?: undefined };

/** Rejects only if the request is not of this type, or one of the package's files cannot be loaded. */
export function trace(request: Request): Promise<Answer>;

/** Where a player is. */
export interface Position {
  /** Counted from 1. Both are 0 if there is no trace. */
  step: number;
  steps: number;
  line: number;
  /** As `at` and `goTo` take it, such as `"2:alloc:1"`. */
  place: string;
  caption: string;
}

/** `<str-scope>`. Each method starts the player if need be, and resolves once the step is drawn. */
export interface StrScopeElement extends HTMLElement {
  goTo(place: string | number): Promise<Position>;
  next(): Promise<Position>;
  back(): Promise<Position>;
  play(): Promise<Position>;
  pause(): Promise<Position>;
}

declare global {
  interface HTMLElementTagNameMap {
    "str-scope": StrScopeElement;
  }
  interface HTMLElementEventMap {
    step: CustomEvent<Position>;
  }
}
