// A pattern that matches no file would pass everything, so each linter is shown what it must refuse.
import assert from "node:assert";
import { test } from "node:test";
import { ESLint } from "eslint";
import stylelint from "stylelint";

const eslint = new ESLint({ overrideConfigFile: "tests/floors/eslint.config.js" });

async function refuses(name, code) {
  const path = `webapp/web/static/${name}`;
  if (name.endsWith(".js")) return (await eslint.lintText(code, { filePath: path }))[0].errorCount > 0;
  return (await stylelint.lint({ code, codeFilename: path, configFile: "tests/floors/stylelint.config.js" })).errored;
}

for (const [name, code, expected] of [
  ["clock.js", "event.submitter", true],
  ["clock.js", "a?.b", true],
  ["editor.js", "event?.submitter", false],
  ["editor.js", "[].toSorted()", true],
  ["clock.css", "a:has(b) { color: red; }", true],
  ["clock.css", "a { display: flex; gap: 1px; }", true],
  ["pages.css", "a:has(b) { display: flex; gap: 1px; }", false],
  ["pages.css", "a { container-type: size; }", true],
]) {
  test(`${name}: ${code}`, async () => assert.equal(await refuses(name, code), expected));
}
