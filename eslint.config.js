import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["app/web/page/*.js"],
    languageOptions: {
      globals: { ...globals.browser, contents: false, createProgram: false, factories: false },
    },
  },
  // A page has several of these, one after the other.
  { files: ["assets/*/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["app/web/pack.js"], languageOptions: { globals: globals.node } },
  // Parts of a test run in the page.
  {
    files: ["tests/web/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
