// A wasm module that the build has split is made whole one part at a time.

/**
 * Fills in functions and constants that were taken out of the first part, whose exports are `primary`. Binaryen's
 * releases differ in what they call those.
 * @type {(part: WebAssembly.Module, primary: WebAssembly.ModuleImports) => Promise<unknown>}
 */
export const addPart = (part, primary) => WebAssembly.instantiate(part, { primary, "": primary });
