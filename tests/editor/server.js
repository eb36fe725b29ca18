// Talks to `sheer lsp` through the libraries that VS Code uses, which also count the positions.
"use strict";

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { createProtocolConnection } = require("vscode-languageserver-protocol/node");
const { TextDocument } = require("vscode-languageserver-textdocument");

const server = spawn("sheer", ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
const connection = createProtocolConnection(server.stdout, server.stdin);
const reported = new Map();
connection.onNotification("textDocument/publishDiagnostics", (p) => reported.set(p.uri, p.diagnostics));
connection.listen();

before(() => connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} }));
after(async () => {
  await connection.sendRequest("shutdown");
  const ended = new Promise((resolve) => server.on("exit", resolve));
  await connection.sendNotification("exit");
  assert.equal(await ended, 0);
});

/** An open file. `‸` in its text marks where the cursor is. */
class Buffer {
  constructor(name, marked) {
    this.uri = pathToFileURL(path.resolve(name)).href;
    const text = marked.replace("‸", "");
    this.document = TextDocument.create(this.uri, "sheer", 1, text);
    this.position = this.document.positionAt(marked.indexOf("‸"));
    connection.sendNotification("textDocument/didOpen", {
      textDocument: { uri: this.uri, languageId: "sheer", version: 1, text },
    });
  }

  ask(what, more = {}) {
    return connection.sendRequest(`textDocument/${what}`, {
      textDocument: { uri: this.uri }, position: this.position, ...more,
    });
  }

  replace(old, text) {
    const start = this.document.getText().indexOf(old);
    const range = { start: this.document.positionAt(start), end: this.document.positionAt(start + old.length) };
    const version = this.document.version + 1;
    TextDocument.update(this.document, [{ range, text }], version);
    connection.sendNotification("textDocument/didChange", {
      textDocument: { uri: this.uri, version }, contentChanges: [{ range, text }],
    });
  }

  /** Each as what it underlines, and its first line. */
  async problems() {
    await this.ask("documentSymbol"); // the server answers in order
    return reported.get(this.uri).map((d) => [this.document.getText(d.range), d.message.split("\n")[0]]);
  }
}

const hover = async (text) => (await new Buffer("hover.shr", text).ask("hover")).contents.value;
const choices = async (text) => (await new Buffer("choices.shr", text).ask("completion")).map((c) => c.label);

async function renamed(text, newName) {
  const buffer = new Buffer("rename.shr", text);
  return TextDocument.applyEdits(buffer.document, (await buffer.ask("rename", { newName })).changes[buffer.uri]);
}

test("errors follow the typing, past wide characters and CRLF", async () => {
  const buffer = new Buffer("é dir/wide.shr", 'let größe = 1;\r\nprintln("😀😀", größe, nope);\r\n');
  assert.deepEqual(await buffer.problems(), [["nope", "`nope` is not declared"]]);
  buffer.replace(", größe, nope", "");
  assert.deepEqual(await buffer.problems(), [["größe", "`größe` is never used"]]);
  buffer.replace('😀")', '😀", größe)');
  assert.deepEqual(await buffer.problems(), []);
});

test("hover has the type, the comment and the IR", async () => {
  assert.match(await hover('let xs = ["😀"]; println("😀", x‸s);'), /xs: \[str\]/);
  assert.match(await hover("/// Doubles.\nfn twice(n: int) -> int { return n +% n; }\ntw‸ice(1);"),
    /fn twice\(n: int\) -> int\n```\nDoubles.\n```llvm\ndefine [^]*add i64 %n, %n/);
  assert.match(await hover("var xs = [1]; xs.pu‸sh(2);"), /fn push\(&self/);
  assert.match(await hover("struct P {\n/// Across.\nx: f32 }\nprintln(P(1).‸x);"), /x: f32\n```\nAcross./);
});

test("unfinished code is understood", async () => {
  assert.match(await hover("fn f() {\n    let a = 1.5;\n    let b = (;\n    println(‸a);\n\nfn g() {}"), /a: float/);
  assert.match(await hover("fn unused[T](x: T) { let n = 'c'; println(‸n, x); }"), /n: char/);
});

test("completion offers what fits, wherever the line stops", async () => {
  const start = "import math;\nstruct P { left: int }\nenum E { One }\nimpl P { fn go(self) {} }\nfn f(p: P, e: E) {\n";
  for (const line of ["p.‸", "p.le‸\n}", "if p.‸\n}", "println(1 + [p][0].‸\n}", "let x = max(p.‸);\n}", 'print(f"{p.‸}");}', 'print(f"{p.‸\n}'])
    assert.deepEqual(await choices(start + line), ["go", "left"], line);
  assert.deepEqual(await choices(`${start}match e {\n.‸\n}\n}`), ["One"]);
  assert.ok((await choices(`${start}math.‸\n}`)).includes("sqrt"));
  const names = await choices(`${start}let near = 1;\n‸\n}`);
  for (const name of ["near", "p", "f", "P", "println", "while"])
    assert.ok(names.includes(name), name);
});

test("definitions and references cross files, open or not", async () => {
  fs.mkdirSync("project");
  fs.writeFileSync("project/other.shr", "import shapes.area;\nprintln(area(2));");
  fs.writeFileSync("project/shapes.shr", "// All else is not saved yet.");
  const shapes = new Buffer("project/shapes.shr", "\npub fn ar‸ea(n: int) -> int { return n; }");
  const main = new Buffer("project/main.shr", "import shapes;\nprintln(shapes.‸area(1));");
  const [found] = await main.ask("definition");
  assert.deepEqual([found.uri, found.range.start], [shapes.uri, { line: 1, character: 7 }]);
  const uses = await shapes.ask("references", { context: { includeDeclaration: false } });
  assert.deepEqual(uses.map((use) => path.basename(use.uri)), ["main.shr", "other.shr", "other.shr"]);
  shapes.replace("pub ", "");
  assert.deepEqual(await main.problems(), [["area", "`area` is private to `shapes`"]]);
});

test("rename changes every use, and nothing else", async () => {
  assert.equal(await renamed('let ‸a = 1; { let a = a; print(a); } print("😀", f"{a}");', "b"),
    'let b = 1; { let a = b; print(a); } print("😀", f"{b}");');
  assert.equal(await renamed("struct P { ‸x: int } let x = P(x: 1); print(x.x);", "y"),
    "struct P { y: int } let x = P(y: 1); print(x.y);");
  assert.equal(await renamed("enum E { A, B } match E.‸A { .A | .B => {} }", "C"),
    "enum E { C, B } match E.C { .C | .B => {} }");
  assert.equal(await renamed("struct ‸P {} impl P { fn new() -> ?P { return P(); } } P.new();", "Q"),
    "struct Q {} impl Q { fn new() -> ?Q { return Q(); } } Q.new();");
});

test("rename refuses what would change the program", async () => {
  await assert.rejects(renamed("let a = 1; let ‸b = 2; print(a, b);", "a"), /taken for another/);
  await assert.rejects(renamed("let ‸a = 1;", "fn"), /not a name/);
  await assert.rejects(renamed("let ‸a = 1; nope(a);", "b"), /has errors/);
  await assert.rejects(renamed("struct P { ‸x: int } fn get[T](p: T) -> int { return p.x; }", "y"), /not known/);
  await assert.rejects(renamed("print(‸max(1, 2));", "most"), /this program declares/);
});

test("the outline and the formatter", async () => {
  const buffer = new Buffer("outline.shr", 'struct P{x:int}\nimpl P{fn go(self){}}\ntest "t"{}\nlet é="😀";');
  const names = (symbols) => symbols.flatMap((symbol) => [symbol.name, ...names(symbol.children ?? [])]);
  assert.deepEqual(names(await buffer.ask("documentSymbol")), ["P", "x", "P", "go", 'test "t"', "é"]);
  assert.equal(TextDocument.applyEdits(buffer.document, await buffer.ask("formatting", { options: {} })),
    'struct P { x: int }\nimpl P { fn go(self) {} }\ntest "t" {}\nlet é = "😀";\n');
});

test("every beginning of a real program gets answers", async () => {
  const text = fs.readFileSync(`${__dirname}/../../examples/shortest_path.shr`, "utf8");
  for (let length = 0; length < text.length; length += 23) {
    const buffer = new Buffer("typing.shr", `${text.slice(0, length)}‸`);
    await buffer.ask("hover");
    assert.ok(Array.isArray(await buffer.ask("completion")));
    assert.ok(Array.isArray(await buffer.ask("documentSymbol")));
  }
});
