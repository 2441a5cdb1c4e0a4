// A diagnosis, as `strscope diagnose --json` gives it too.

export type Rich = [text: string, style: "plain" | "code" | "strong"][];

export interface Finding {
  label: Rich;
  text?: string;
  is_excerpt: boolean;
  fix?: string;
  is_failure: boolean;
  link?: string;
}

export interface Diagnosis {
  kind: "error" | "garbled" | "lost" | "healthy" | "bytes" | "refused";
  confidence: "sure" | "likely" | "choice" | "unknown";
  headline: Rich;
  notes: Rich[];
  fix?: string;
  replaces?: string;
  findings: Finding[];
}
