// A pattern that matches no file would pass everything, so each linter is shown what it must refuse.
import assert from "node:assert";
import { test } from "node:test";
import { ESLint } from "eslint";
import stylelint from "stylelint";

const eslint = new ESLint({ overrideConfigFile: "tests/browser_support/eslint.config.js" });

async function refuses(name, code) {
  const path = `webapp/web/${name}`;
  if (name.endsWith(".js")) return (await eslint.lintText(code, { filePath: path }))[0].errorCount > 0;
  return (await stylelint.lint({ code, codeFilename: path, configFile: "tests/browser_support/stylelint.config.js" })).errored;
}

for (const [name, code, expected] of [
  ["clock/static/clock.js", "event.submitter", true],
  ["clock/static/clock.js", "a?.b", true],
  ["checks/static/editor.js", "event?.submitter", false],
  ["checks/static/editor.js", "[].toSorted()", true],
  ["clock/static/clock.css", "a:has(b) { color: red; }", true],
  ["clock/static/clock.css", "a { display: flex; gap: 1px; }", true],
  ["static/pages.css", "a:has(b) { display: flex; gap: 1px; }", false],
  ["static/pages.css", "a { container-type: size; }", true],
]) {
  test(`${name}: ${code}`, async () => assert.equal(await refuses(name, code), expected));
}
