// The shape of the data that `sheer explore` puts in the page, and the questions asked of it.
// The scripts of this folder are joined into one, so each sees the names of the others.
"use strict";

/**
 * @typedef {object} Row
 * @property {string} text
 * @property {number} line The source line that it came from, counted from 1; or 0.
 * @property {string[]} [about] Its explanation.
 * @property {number} [block] The basic block that it is in.
 *
 * @typedef {object} Pass
 * @property {string} name
 * @property {string} purpose
 * @property {string[]} diff Lines that start with "+ ", "- " or two spaces; "..." parts hunks.
 *
 * @typedef {object} CompiledFunction
 * @property {string} name
 * @property {Record<string, Row[] | undefined>} rows By the key of their pane.
 * @property {Pass[]} passes
 * @property {string} cfg The graph of the "ssa" rows in SVG, or "" without Graphviz.
 *
 * @typedef {object} Step
 * @property {number} function An index into the functions.
 * @property {number} row An index into that function's "ssa" rows.
 * @property {number} depth How many calls are waiting for this one.
 * @property {string} value
 * @property {string} output What the program printed after this step.
 *
 * @typedef {{steps: Step[], isCutShort: boolean}} Trace
 * @typedef {{key: string, title: string, language: string}} PaneKind
 *
 * @typedef {object} PageData
 * @property {string} title
 * @property {string} level
 * @property {string[]} source
 * @property {string} sourceLanguage
 * @property {PaneKind[]} panes
 * @property {CompiledFunction[]} functions
 * @property {Trace | null} trace
 */

/** @param {CompiledFunction} compiled @param {string} key */
function rowsOf(compiled, key) {
  return compiled.rows[key] || [];
}

/**
 * The index of the first function that each source line is in. Optimised code has no say, since
 * inlining spreads a line over its callers.
 * @param {CompiledFunction[]} functions
 */
function ownersOfLines(functions) {
  /** @type {Map<number, number>} */
  const owners = new Map();
  for (const key of ["ast", "alloca", "ssa"])
    for (const [index, compiled] of functions.entries())
      for (const { line } of rowsOf(compiled, key))
        if (line > 0 && !owners.has(line)) owners.set(line, index);
  return owners;
}

/**
 * The `%name` that an instruction gives its result, or "".
 * @param {Row} row
 */
function nameDefinedBy(row) {
  const match = /^\s*(%(?:"[^"]*"|\S+)) = /.exec(row.text);
  return match ? match[1] : "";
}

/** @param {Row} row */
function opcodeOf(row) {
  const words = row.text.replace(`${nameDefinedBy(row)} = `, "").trim().split(" ");
  return words[0];
}

/** @param {Row} row */
function endsBlock(row) {
  return ["br", "switch", "indirectbr", "invoke"].includes(opcodeOf(row));
}
