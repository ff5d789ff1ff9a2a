import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import { scriptRules, styleRules } from "./tests/browser/support/floor.js";

export default [
  { ignores: ["dist", "target", "test-results"] },
  { files: ["**/*.js"], ...js.configs.recommended },
  { files: ["static/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["static/*.js"], ...scriptRules() },
  { files: ["style/*.css"], plugins: { css }, language: "css/css", rules: styleRules },
  // Tests run in Node, and hand functions to the page.
  { files: ["*.js", "tests/**/*.js", "scripts/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
