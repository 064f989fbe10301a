import js from "@eslint/js";

// tsc knows the browser's names, so it is the one that finds an undefined name.
export default [
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off",
      eqeqeq: ["error", "smart"],
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
];
