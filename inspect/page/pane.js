// One pane of code: the source, or a stage of its compilation. It draws rows and reports which one
// the pointer or the keyboard is on. Only one row is a tab stop, so Tab leaves the pane at once.
"use strict";

/**
 * @typedef {object} PaneListener
 * @property {(pane: Pane, index: number) => void} pointAt By hover or by focus.
 * @property {(pane: Pane, index: number) => void} choose By a click or by Enter.
 */

class Pane {
  /** @param {PaneKind} kind @param {PaneListener} listener */
  constructor(kind, listener) {
    this.kind = kind;
    /** @type {Row[]} */
    this.rows = [];
    /** @type {HTMLElement[]} */
    this.elements = [];
    this.tabStop = 0;
    this.linked = new Marking("linked");
    this.current = new Marking("current");

    this.list = make("div", "code");
    this.list.setAttribute("role", "listbox");
    this.list.setAttribute("aria-label", kind.title);
    this.card = make("section", "card", make("div", "heading", make("h2", "", kind.title)));
    this.card.id = kind.key;
    this.card.append(this.list);
    this.listen(listener);
  }

  /** @param {PaneListener} listener */
  listen(listener) {
    // Not `pointerover`, which also comes when the keyboard scrolls rows under a resting pointer.
    this.onRow("pointermove", (index) => listener.pointAt(this, index));
    this.onRow("click", (index) => listener.choose(this, index));
    this.onRow("focusin", (index) => {
      this.moveTabStop(index);
      listener.pointAt(this, index);
    });
    this.list.addEventListener("keydown", (event) => {
      if (event.key === "Enter") listener.choose(this, this.tabStop);
      else this.moveFocus(event);
    });
  }

  /** @param {string} type @param {(index: number) => void} handle */
  onRow(type, handle) {
    this.list.addEventListener(type, ({ target }) => {
      const row = target instanceof Element && target.closest(".row");
      if (row instanceof HTMLElement) handle(this.elements.indexOf(row));
    });
  }

  /** @param {KeyboardEvent} event */
  moveFocus(event) {
    const page = 15;
    /** @type {Record<string, number | undefined>} */
    const distances = {
      ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity,
    };
    const distance = distances[event.key];
    if (!distance || this.elements.length === 0) return;
    event.preventDefault();
    this.elements[Math.max(0, Math.min(this.tabStop + distance, this.elements.length - 1))].focus();
  }

  /** @param {number} index */
  moveTabStop(index) {
    this.elements[this.tabStop].tabIndex = -1;
    this.elements[index].tabIndex = 0;
    this.tabStop = index;
  }

  /** @param {Row[]} rows */
  show(rows) {
    this.rows = rows;
    const texts = colouredLines(rows.map((row) => row.text), this.kind.language);
    this.elements = texts.map((text, index) => this.draw(text, rows[index], rows[index - 1]));
    fillWithRows(this.list, this.elements);
    this.tabStop = 0;
    if (rows.length > 0) this.moveTabStop(0);
    else this.list.append(make("p", "caption", "Nothing to show for this function."));
  }

  /**
   * The gutter names the source line wherever it changes.
   * @param {Node} text @param {Row} row @param {Row} [above]
   */
  draw(text, row, above) {
    const element = make("div", row.line > 0 ? "row banded" : "row", text);
    element.tabIndex = -1;
    element.setAttribute("role", "option");
    element.style.setProperty("--line", String(row.line));
    if (row.line > 0 && !(above && above.line === row.line)) element.dataset.mark = `${row.line}`;
    return element;
  }

  /** @param {(row: Row, index: number) => boolean} test */
  where(test) {
    return this.elements.filter((_, index) => test(this.rows[index], index));
  }

  /**
   * Brings the first of `elements` into view, for the eye and for Tab.
   * @param {Element[]} elements
   */
  reveal([first]) {
    if (!(first instanceof HTMLElement)) return;
    reveal(this.list, first);
    if (!this.list.contains(document.activeElement)) this.moveTabStop(this.elements.indexOf(first));
  }

  /**
   * Marks the row that the trace has reached; -1 is none.
   * @param {number} index
   */
  markCurrent(index) {
    this.current.moveTo(index in this.elements ? [this.elements[index]] : []);
    this.reveal(this.current.elements);
  }

  /**
   * Everywhere that a value of the IR is named.
   * @param {string} name
   */
  mentionsOf(name) {
    const rows = name ? this.where((row) => row.text.includes(name)) : [];
    const locals = rows.flatMap((row) => [...row.querySelectorAll(".local")]);
    return locals.filter((local) => local.textContent === name);
  }
}
