// Runs the extension's grammar in the engine that VS Code uses.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const { Registry } = require("vscode-textmate");

async function scopesOf(line) {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const grammar = await new Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => require("../../editor/vscode/sheer.tmLanguage.json"),
  }).loadGrammar("source.sheer");
  return new Map(grammar.tokenizeLine(line, null).tokens.map((token) =>
    [line.slice(token.startIndex, token.endIndex), token.scopes.at(-1).split(".")[0]]));
}

test("each keyword of the language has a colour", async () => {
  const source = fs.readFileSync(`${__dirname}/../../grammar/Sheer.g4`, "utf8");
  for (const [, keyword] of source.matchAll(/'([a-z]{2,})'/g))
    assert.notEqual((await scopesOf(keyword)).get(keyword), "source", keyword);
});

test("a hole is code inside a string", async () => {
  const scopes = await scopesOf('f"if {go(0xF)}" // let');
  assert.deepEqual(["if ", "go", "0xF", "// let"].map((text) => scopes.get(text)),
    ["string", "entity", "constant", "comment"]);
});
