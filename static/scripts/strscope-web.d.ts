// The wasm's interface, which web/src/handle.rs and host.rs define. The build writes the module itself.

export interface Host {
  load(name: string, done: (text?: string) => void): void;
  changed(hasStepped: boolean): void;
}

export class Handle {
  constructor(root: Element, fragment: string, language: string, panes: string, host: Host);
  destroy(): void;
  open(fragment: string): void;
  edit(program: string): void;
  speak(language: string): void;
  show(panes: string): void;
  step(isForward: boolean): void;
  seek(stop: number): void;
  key(event: KeyboardEvent): void;
  measure(): void;
  busy(): boolean;
  link(): string | undefined;
  program(): string | undefined;
  stop(): number;
  stops(): number;
  refusal(): string | undefined;
  fact(query: string): string | undefined;
  holds(condition: string): boolean;
}

export function versions(): string;

export default function start(options: { module_or_path: Response }): Promise<WebAssembly.ModuleImports>;
