// The slider through the optimiser's passes, with what each is for and what it changed.
"use strict";

class Passes {
  constructor() {
    /** @type {Pass[]} */
    this.passes = [];
    this.slider = new Slider("pass", (index) => showPass(this.passes[index]));
  }

  /** @param {Pass[]} passes */
  show(passes) {
    this.passes = passes;
    byId("pass-controls").hidden = byId("diff").hidden = passes.length === 0;
    showPass({ name: "", purpose: "No pass changed this function.", diff: [] });
    this.slider.reset(passes.length);
  }
}

/** @param {Pass} pass */
function showPass(pass) {
  byId("pass-name").textContent = pass.name;
  byId("pass-purpose").textContent = pass.purpose;
  fillWithRows(byId("diff"), pass.diff.map(drawDiffLine));
}

/** @param {string} line */
function drawDiffLine(line) {
  if (line === "...") return make("div", "row gap", line);
  const mark = line.charAt(0);
  const change = mark === "+" ? "added" : mark === "-" ? "removed" : "";
  const row = make("div", `row ${change}`, coloured(line.slice(2), "ir"));
  row.dataset.mark = mark;
  if (change) row.setAttribute("role", mark === "+" ? "insertion" : "deletion");
  return row;
}
