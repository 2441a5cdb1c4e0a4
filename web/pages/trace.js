// `trace()`: a request in, and its trace out as plain objects.

import { run } from "./engine.js";

const TEXT_FIELDS = /** @type {const} */ ([
  "python",
  "platform",
  "program",
  "source_hex",
  "mode",
  "terminal",
  "locale",
  "lang",
]);

/** @type {typeof import("../packages/embed.js").trace} */
export async function trace(request) {
  if (Object(request) !== request) throw new TypeError("trace() takes a request, such as { program: \"len('é')\" }");
  const wrong = TEXT_FIELDS.find((field) => typeof (request[field] ?? "") !== "string");
  if (wrong) throw new TypeError(`the request's ${wrong} must be a string`);
  if (typeof (request.utf8 ?? false) !== "boolean") throw new TypeError("the request's utf8 must be true or false");
  const { python, platform, program, source_hex, mode, locale, utf8, lang } = request;
  // Only `null` is a pipe, and the engine could not tell it from `undefined`.
  const [terminal, prologue] = [
    request.terminal === undefined ? {} : { terminal: request.terminal },
    Boolean(request.prologue),
  ];
  const files = Object.fromEntries(Object.entries(request.files ?? {}).map(([name, hex]) => [name, String(hex)]));
  return run({
    trace: { python, platform, program, source_hex, mode, ...terminal, locale, utf8, lang, files, prologue },
  });
}
