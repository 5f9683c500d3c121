import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script", globals: { ...globals.browser, FILES: "readonly" } },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-eval": "error", "no-var": "error" },
  },
  { files: ["eslint.config.js"], languageOptions: { sourceType: "module" } },
  // A test's script escapes what would end the element that it is put in.
  { files: ["**/*_tests.js"], rules: { "no-useless-escape": "off" } },
];
