// Run from the top of the repository, so that it reaches src/console.

import javascript from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

const WAYS_TO_PARSE_MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default defineConfig(globalIgnores(["**/vendor", "**/schema.d.ts"]), {
  extends: [javascript.configs.recommended, typescript.configs.recommendedTypeChecked],
  languageOptions: { parserOptions: { project: "tsconfig.json", tsconfigRootDir: import.meta.dirname } },
  rules: {
    // The type check finds these.
    "no-undef": "off",
    "no-restricted-properties": [
      "error",
      ...WAYS_TO_PARSE_MARKUP.map((property) => ({ property, message: "Build elements with h()." })),
    ],
    "no-restricted-syntax": [
      "error",
      {
        selector:
          ":matches(VariableDeclarator[id.type=ArrayPattern], AssignmentExpression[left.type=ArrayPattern]) > ArrayExpression",
        message: "One binding a line.",
      },
    ],
    "@typescript-eslint/no-floating-promises": [
      "error",
      { allowForKnownSafeCalls: [{ from: "package", package: "node:test", name: "test" }] },
    ],
  },
});
