// Where the page starts. It joins the parts: rows are linked by the source line that they came
// from, and the graph and the trace by the rows of the SSA pane.
"use strict";

class Explorer {
  /** @param {PageData} data */
  constructor(data) {
    this.data = data;
    this.owners = ownersOfLines(data.functions);
    this.shown = -1;
    /** @type {Position | null} */
    this.position = null;
    /** @type {Element | null} */
    this.pointedAt = null;
    this.mentions = new Marking("used");

    this.source = new Pane({ key: "source", title: "Source", language: data.sourceLanguage }, this);
    this.stages = data.panes.map((kind) => new Pane(kind, this));
    this.panes = [this.source, ...this.stages];
    this.ssa = /** @type {Pane} */ (this.stages.find((pane) => pane.kind.key === "ssa"));
    this.graph = new Graph((block) => this.pointAtBlock(block));
    this.passes = new Passes();
    this.picker = /** @type {HTMLSelectElement} */ (byId("function"));
  }

  start() {
    const { title, level, functions, trace } = this.data;
    document.title = `${title} - Sheer`;
    byId("title").textContent = title;
    byId("level").textContent = level;
    this.placePanes();
    setUpToggles();
    setUpTheme();

    for (const { name } of functions) this.picker.add(new Option(name));
    this.picker.addEventListener("change", () => this.pick(this.picker.selectedIndex));
    if (trace && trace.steps.length > 0) new Stepper(trace, functions, (to) => this.follow(to));
    else if (functions.length > 0) this.pick(0);
    else byId("explanation").replaceChildren(make("p", "", "This file has no function to show."));
    if (trace && trace.steps.length === 0) byId("no-trace").textContent = "The run took no steps.";
  }

  placePanes() {
    const { source } = this.data;
    this.source.show(source.map((text, index) => ({ text, line: index + 1 })));
    for (const pane of source.length > 0 ? this.panes : this.stages) {
      const isOptimised = ["optimised", "assembly"].includes(pane.kind.key);
      byId(isOptimised ? "after" : "before").append(pane.card);
      pane.list.style.setProperty("--gutter", `${Math.max(2, `${source.length}`.length) + 0.5}ch`);
    }
  }

  /** @param {number} index */
  showFunction(index) {
    if (index === this.shown) return;
    const compiled = this.data.functions[index];
    this.shown = this.picker.selectedIndex = index;
    this.pointedAt = null;
    this.source.linked.moveTo([]);
    for (const pane of this.stages) pane.show(rowsOf(compiled, pane.kind.key));
    this.graph.show(compiled.cfg);
    this.passes.show(compiled.passes);

    const lines = new Set(this.stages.flatMap((pane) => pane.rows.map((row) => row.line)));
    for (const [row, element] of this.source.elements.entries()) {
      element.classList.toggle("banded", lines.has(row + 1));
      element.classList.toggle("foreign", this.otherOwnerOf(row + 1) !== undefined);
    }
  }

  /**
   * Shows a function from its start, or from where the trace is.
   * @param {number} index
   */
  pick(index) {
    this.showFunction(index);
    this.source.reveal(this.source.where((row) => this.owners.get(row.line) === index));
    this.markPosition();
  }

  /**
   * The function to switch to for a source line, if it is not this one.
   * @param {number} line
   */
  otherOwnerOf(line) {
    const owner = this.owners.get(line);
    return owner === this.shown ? undefined : owner;
  }

  /** @param {Pane} pane @param {number} index */
  pointAt(pane, index) {
    if (this.pointedAt === pane.elements[index]) return;
    this.pointedAt = pane.elements[index];
    const row = pane.rows[index];
    /** @param {Row} other */
    const isLinked = (other) => other === row || (row.line > 0 && other.line === row.line);

    for (const other of this.panes) other.linked.moveTo(other.where(isLinked));
    this.mentions.moveTo(pane.mentionsOf(nameDefinedBy(row)));
    const ssaRows = pane === this.ssa ? [row] : this.ssa.rows.filter(isLinked);
    this.graph.link(ssaRows.map(({ block }) => block));
    this.revealLinked(pane);
    this.graph.reveal(this.graph.linked.elements);
    this.explain(pane, row);
  }

  /** @param {number} block */
  pointAtBlock(block) {
    const rows = this.ssa.rows.filter((row) => row.block === block);
    const lines = new Set(rows.map((row) => row.line).filter((line) => line > 0));
    this.pointedAt = null;
    for (const pane of this.panes) pane.linked.moveTo(pane.where((row) => lines.has(row.line)));
    this.ssa.linked.moveTo(this.ssa.where((row) => row.block === block));
    this.mentions.moveTo([]);
    this.graph.link([block]);
    this.revealLinked();
    if (rows.length > 0) this.explain(this.ssa, rows[0]);
  }

  /** @param {Pane} [still] The pane under the pointer, which must not scroll. */
  revealLinked(still) {
    for (const pane of this.panes) if (pane !== still) pane.reveal(pane.linked.elements);
  }

  /** @param {Pane} pane @param {number} index */
  choose(pane, index) {
    const owner = pane === this.source ? this.otherOwnerOf(index + 1) : undefined;
    if (owner === undefined) return;
    this.showFunction(owner);
    this.markPosition();
    this.pointAt(pane, index);
  }

  /** @param {Pane} pane @param {Row} row */
  explain(pane, row) {
    const quote = make("p", "quote", coloured(row.text.trim(), pane.kind.language));
    const lines = (row.about || []).map((line) => make("p", "", line));
    if (pane === this.source) lines.push(this.describeLine(row.line));
    else if (!row.about && row.line > 0) lines.push(make("p", "note", `From line ${row.line}.`));
    byId("explanation").replaceChildren(quote, ...lines);
  }

  /** @param {number} line */
  describeLine(line) {
    const owner = this.otherOwnerOf(line);
    if (owner !== undefined) {
      const { name } = this.data.functions[owner];
      return make("p", "offer", `This line is in ${name}. Click it, or press Enter, to go there.`);
    }
    const counts = this.stages.map((pane) => `${pane.kind.title}: ${pane.linked.elements.length}`);
    return make("p", "note", `Rows that come from line ${line}. ${counts.join(" · ")}`);
  }

  /** @param {Position} position */
  follow(position) {
    const isStarting = !this.position;
    this.position = position;
    this.showFunction(position.step.function);
    this.markPosition();
    // At the start, the footer still has to say how the page is used.
    if (!isStarting) this.explain(this.ssa, this.ssa.rows[position.step.row]);
  }

  markPosition() {
    const { position } = this;
    if (!position || position.step.function !== this.shown) {
      this.source.markCurrent(-1);
      return;
    }
    const row = this.ssa.rows[position.step.row];
    this.ssa.markCurrent(position.step.row);
    this.source.markCurrent(row.line - 1);
    // The step that enters a function is on its `define`, which is in no block.
    this.graph.markCurrent(row.block || 0, position.from);
  }
}

// By then every script has run, so their order does not matter.
document.addEventListener("DOMContentLoaded", () => {
  new Explorer(JSON.parse(String(byId("data").textContent))).start();
});
