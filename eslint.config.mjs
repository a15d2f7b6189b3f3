import js from "@eslint/js";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    rules: {
      // tsc knows each platform's names.
      "no-undef": "off",
      eqeqeq: "error",
      "no-eval": "error",
      // A story's text must never be read as HTML.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
