import js from "@eslint/js";
import globals from "globals";

const readonly = (...names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-eval": "error", "no-var": "error" } },
  { files: ["pages/*.js"], languageOptions: { sourceType: "script", globals: { ...globals.browser, FILES: "readonly" } } },
  // A test's script escapes what would end the element that it is put in.
  { files: ["pages/*_tests.js"], rules: { "no-useless-escape": "off" } },
  { files: ["app/*.js"], languageOptions: { globals: { ...globals.browser, ...readonly("el", "dataOf", "counted", "number", "ReportView") } } },
  { files: ["tests/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  // These become part of what Emscripten writes.
  { files: ["host.js", "node.js"], languageOptions: { sourceType: "script", globals: { ...globals.worker,
    ...readonly("mergeInto", "LibraryManager", "Module", "Asyncify", "ENV", "UTF8ToString", "HEAP32", "HEAPU8", "HEAPF32", "FS", "process", "require") } } },
];
