import { CLOCK_FILES, CLOCK_FLOOR, FLOOR, lackingFunctions, lackingProperties, lackingSelectors } from "./floors.js";

// A browser without these skips them, and the page is only plainer.
const HARMLESS_PROPERTIES = [
  "accent-color", "appearance", "color-scheme", "cursor", "outline", "scroll-padding", "text-size-adjust", "user-select",
];
const HARMLESS_FEATURES = ["css-appearance", "css-focus-visible", "prefers-color-scheme"];
// Both are raised by any touch-action. Safari 12 has the one value that is allowed below.
const TOUCH_ACTION = ["css-touch-action", "pointer"];

function holding(floor) {
  return {
    "property-disallowed-list": lackingProperties(floor).filter((name) => !HARMLESS_PROPERTIES.includes(name)),
    "selector-pseudo-class-disallowed-list": lackingSelectors(floor).filter((name) => name !== "focus-visible"),
    "declaration-property-value-allowed-list": { "touch-action": ["manipulation"] },
    "function-disallowed-list": lackingFunctions(floor),
    "plugin/no-unsupported-browser-features": [
      true,
      { browsers: [`ios_saf ${floor}`], ignorePartialSupport: true, ignore: [...HARMLESS_FEATURES, ...TOUCH_ACTION] },
    ],
  };
}

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: holding(FLOOR),
  // A pattern counts from this folder.
  overrides: [{ files: CLOCK_FILES.map((file) => `../../${file}`), rules: holding(CLOCK_FLOOR) }],
};
