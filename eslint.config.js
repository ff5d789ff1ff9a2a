import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "test-results"] },
  js.configs.recommended,
  { files: ["static/*.js"], languageOptions: { globals: globals.browser } },
  // Tests run in Node, and hand functions to the page.
  { files: ["*.js", "tests/**", "scripts/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
