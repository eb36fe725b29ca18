// Syntax colouring. A line at a time is enough, and a few patterns for each language will do,
// since a wrong guess costs only a colour.
"use strict";

/**
 * Joins patterns into one, whose groups are named for CSS classes. The earlier pattern wins.
 * @param {Record<string, RegExp>} patterns
 */
function lexicon(patterns) {
  const groups = Object.entries(patterns).map(([name, { source }]) => `(?<${name}>${source})`);
  return new RegExp(groups.join("|"), "g");
}

/** @param {string} words Parted by white space. */
function anyOf(words) {
  return new RegExp(`\\b(?:${words.split(/\s+/).join("|")})\\b`);
}

const stringPattern = /(?:\b[cf])?"(?:[^"\\]|\\.)*"/;
const localPattern = /%(?:"[^"]*"|[-\w.$]+)/;
const numberPattern = /\b\d\w*(?:\.\d+(?:e[-+]?\d+)?)?/;

/** @type {Record<string, RegExp | undefined>} */
const lexicons = {
  sheer: lexicon({
    comment: /\/\/.*|\/\*.*?(?:\*\/|$)/,
    string: new RegExp(`${stringPattern.source}|'(?:[^'\\\\]|\\\\.)+'`),
    keyword: anyOf(`as break const continue else enum export extern false fn for if impl import
      in let match none pub return self some struct true try var while`),
    type: anyOf("int float bool char str [iuf](?:8|16|32|64) [A-Z]\\w*"),
    global: /\b[a-z_]\w*(?=\()/,
    number: numberPattern,
  }),
  ir: lexicon({
    comment: /;.*/,
    label: /^(?:"[^"]*"|[-\w.$]+):/,
    local: localPattern,
    global: /@(?:"[^"]*"|[-\w.$]+)/,
    string: /c?"[^"]*"/,
    type: anyOf("i\\d+ ptr void half float double label x"),
    number: new RegExp(`-?${numberPattern.source}|${anyOf("true false null poison undef").source}`),
    keyword: /(?<=^\s*|= )(?:(?:must|no)?tail )?[a-z_]+\b/,
  }),
  asm: lexicon({
    comment: /#.*/,
    label: /^\S+:/,
    keyword: /(?<=^\s+)[a-z.]\w*/,
    string: stringPattern,
    type: anyOf("byte [dq]?word [xyz]mmword ptr"),
    local: anyOf("[re]?(?:[a-d]x|[sd]il?|[sb]pl?|ip) [a-d][lh] r\\d+[dwb]? [xyz]mm\\d+"),
    number: numberPattern,
    global: /[A-Za-z_.][\w.$@]*/,
  }),
  value: lexicon({ local: localPattern }),
  tree: lexicon({
    keyword: /(?<=^\s*)[a-z]+/,
    string: stringPattern,
    number: numberPattern,
  }),
};

/** @param {string} text @param {string} language */
function coloured(text, language) {
  const pieces = document.createDocumentFragment();
  const pattern = lexicons[language];
  let end = 0;
  for (const match of pattern ? text.matchAll(pattern) : []) {
    const groups = match.groups || {};
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined) || "";
    pieces.append(text.slice(end, match.index), make("span", kind, match[0]));
    end = Number(match.index) + match[0].length;
  }
  pieces.append(text.slice(end));
  return pieces;
}

/**
 * Colours a listing. A block comment that one line leaves open is opened again on the next.
 * @param {string[]} lines @param {string} language
 */
function colouredLines(lines, language) {
  let opening = "";
  return lines.map((line) => {
    const pieces = coloured(opening + line, language);
    const last = pieces.querySelector(".comment:last-child");
    const isOpen = last !== null && /^\/\*(?!.*\*\/$)/.test(String(last.textContent));
    const first = pieces.firstElementChild;
    if (first) first.textContent = String(first.textContent).slice(opening.length);
    opening = isOpen ? "/*" : "";
    return pieces;
  });
}
