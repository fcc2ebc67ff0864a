import { CLOCK_FILES, CLOCK_FLOOR, FLOOR, lackingGlobals, lackingMembers } from "./floors.js";

function holding(floor, ecmaVersion) {
  const message = `Safari ${floor} lacks it. Where the code tests for it first, disable this line.`;
  return {
    languageOptions: { ecmaVersion },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      "no-restricted-globals": ["error", ...lackingGlobals(floor).map((name) => ({ name, message }))],
      "no-restricted-properties": ["error", ...lackingMembers(floor).map((property) => ({ property, message }))],
      "no-restricted-syntax": [
        "error",
        { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message },
        { selector: "StaticBlock", message },
      ],
    },
  };
}

export default [
  { files: ["webapp/web/**/static/**/*.js"], ...holding(FLOOR, 2022) },
  { files: CLOCK_FILES.filter((file) => file.endsWith(".js")), ...holding(CLOCK_FLOOR, 2019) },
  // It speaks to the browsers below both floors.
  { files: ["webapp/web/static/floor.js"], languageOptions: { ecmaVersion: 3, sourceType: "script" } },
];
