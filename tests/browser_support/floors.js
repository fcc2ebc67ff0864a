// The oldest Safari that each script and stylesheet must run on, and what that Safari lacks.
import { createRequire } from "node:module";

const support = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const CLOCK_FLOOR = "12";
export const FLOOR = "15.4";

const inStatic = (names) => names.map((name) => `webapp/web/${name.replace(/[^/]*$/, "static/$&")}`);
/** All that the clock and the timer load. A test of the pages holds this list complete. */
export const CLOCK_FILES = inStatic(createRequire(import.meta.url)("./clock-files.json"));

function hasAt(floor, feature) {
  const statements = [feature.__compat?.support.safari_ios ?? []].flat();
  return statements.some(({ version_added: added, version_removed: removed, prefix, alternative_name: alias }) => {
    return added && !removed && !prefix && !alias && parseFloat(added.replace("≤", "")) <= parseFloat(floor);
  });
}

const members = (owner) => Object.entries(owner).filter(([name]) => name !== "__compat");

/** The names of which no bearer is there. A linter cannot tell whose member a name is. */
function lacking(floor, features) {
  const present = new Set(features.filter(([, feature]) => hasAt(floor, feature)).map(([name]) => name));
  return [...new Set(features.map(([name]) => name))].filter((name) => !present.has(name));
}

const interfaces = [...members(support.api), ...members(support.javascript.builtins)];
// Names in these are as common in a page's own objects as in the browser's.
const EVERYDAY = /^(Array|String|Object|Promise|Blob|Crypto|Navigator|Window|Document|Element|Node|AbortSignal|SubmitEvent|URL.*|HTML.*)$/;

export const lackingGlobals = (floor) => lacking(floor, interfaces);
export const lackingMembers = (floor) => {
  const everyday = new Set(interfaces.filter(([name]) => EVERYDAY.test(name)).flatMap(([, owner]) => Object.keys(owner)));
  const all = interfaces.flatMap(([, owner]) => members(owner)).map(([name, feature]) => [name.replace(/_static$/, ""), feature]);
  return lacking(floor, all).filter((name) => everyday.has(name) || everyday.has(`${name}_static`));
};
export const lackingProperties = (floor) => lacking(floor, members(support.css.properties));
export const lackingSelectors = (floor) => lacking(floor, members(support.css.selectors));
export const lackingFunctions = (floor) => lacking(floor, members(support.css.types));
