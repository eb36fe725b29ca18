import js from "@eslint/js";

// The page's scripts share one scope, which ESLint cannot see a file at a time,
// so it is TypeScript that finds undefined names.
export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    rules: {
      "eqeqeq": "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "no-var": "error",
      "prefer-const": "error",
      "strict": ["error", "global"],
    },
  },
];
