import js from "@eslint/js";
import globals from "globals";
import { missingGlobals, missingProperties } from "./tools/missing-apis.js";

export default [
  { ignores: ["dist", "target", "**/test-results"] },
  js.configs.recommended,
  // Tests run in Node, and pass functions to the page.
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["web/pages/**", "web/packages/**"],
    languageOptions: {
      ecmaVersion: 2022,
      globals: { ASSET_FOLDER: "readonly", PAGES_IN_LINES: "readonly", PAGES_WITH_OPENINGS: "readonly" },
    },
    rules: {
      "no-restricted-properties": ["error", ...missingProperties],
      "no-restricted-globals": ["error", ...missingGlobals],
    },
  },
];
