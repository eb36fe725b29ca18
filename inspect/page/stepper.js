// Steps through a recorded run. The state at a step is worked out from the steps before it, so
// going backwards, or jumping, needs no undoing.
"use strict";

/**
 * @typedef {object} Position
 * @property {Step} step
 * @property {number | undefined} from The block that control last came from.
 */

class Stepper {
  /**
   * @param {Trace} trace @param {CompiledFunction[]} functions
   * @param {(position: Position) => void} onMove
   */
  constructor(trace, functions, onMove) {
    this.trace = trace;
    this.functions = functions;
    this.onMove = onMove;
    this.timer = 0;
    this.slider = new Slider("step", (index) => this.show(index));

    byId("no-trace").hidden = true;
    byId("stepper").hidden = false;
    byId("play").addEventListener("click", () => (this.timer ? this.pause() : this.play()));
    document.addEventListener("keydown", (event) => this.stepByKey(event));
    this.slider.reset(trace.steps.length);
  }

  play() {
    const millisecondsPerStep = 400;
    if (this.slider.isAtEnd) this.slider.moveTo(0);
    byId("play").textContent = "Pause";
    this.timer = setInterval(() => {
      this.slider.moveBy(1);
      if (this.slider.isAtEnd) this.pause();
    }, millisecondsPerStep);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    byId("play").textContent = "Play";
  }

  /** @param {KeyboardEvent} event */
  stepByKey(event) {
    const distance = event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : 0;
    if (!distance || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (usesArrowKeys(event.target)) return;
    event.preventDefault();
    this.pause();
    this.slider.moveBy(distance);
  }

  /** @param {Step} step */
  rowOf(step) {
    return rowsOf(this.functions[step.function], "ssa")[step.row];
  }

  /**
   * The steps so far of the call that step `index` is in, newest first.
   * @param {number} index
   */
  stepsOfCall(index) {
    const { steps } = this.trace;
    const found = [steps[index]];
    for (let at = index - 1; at >= 0 && steps[at].depth >= found[0].depth; --at) {
      const step = steps[at];
      if (step.depth > found[0].depth) continue;
      // A library function, such as a sort, may make many calls with no step between them.
      if (step.function !== found[0].function || opcodeOf(this.rowOf(step)) === "ret") break;
      found.push(step);
    }
    return found;
  }

  /** @param {number} index */
  show(index) {
    const call = this.stepsOfCall(index);
    const [step] = call;
    const jump = call.slice(1).map((past) => this.rowOf(past)).find(endsBlock);
    this.showValues(call);
    this.showOutput(index);
    byId("values-title").textContent =
      `Values in ${this.functions[step.function].name}${step.depth ? `, depth ${step.depth}` : ""}`;
    byId("cut-short").hidden = !(this.trace.isCutShort && this.slider.isAtEnd);
    this.onMove({ step, from: jump && jump.block });
  }

  /**
   * The latest value of each instruction, in the order of the IR.
   * @param {Step[]} call
   */
  showValues(call) {
    /** @type {Map<number, Step>} */
    const latest = new Map();
    for (const step of call) if (step.value && !latest.has(step.row)) latest.set(step.row, step);

    const list = byId("values");
    list.replaceChildren();
    for (const step of [...latest.values()].sort((left, right) => left.row - right.row)) {
      const text = describeValue(this.rowOf(step), step.value);
      if (text) list.append(make("div", step === call[0] ? "newest" : "", coloured(text, "value")));
    }
    const newest = list.querySelector(".newest");
    if (newest) reveal(list, newest);
  }

  /** @param {number} index */
  showOutput(index) {
    const output = byId("output");
    output.textContent = this.trace.steps.slice(0, index + 1).map((step) => step.output).join("");
    output.scrollTop = output.scrollHeight;
  }
}

/**
 * What to list for a row's value, if anything: where a branch went is shown on the graph.
 * @param {Row} row @param {string} value
 */
function describeValue(row, value) {
  const opcode = opcodeOf(row);
  if (opcode === "define") return value; // The arguments, which come with their names.
  if (opcode === "ret") return `returns ${value}`;
  const name = nameDefinedBy(row);
  return name && `${name} = ${value}`;
}

/**
 * Whether left and right already do something there.
 * @param {EventTarget | null} target
 */
function usesArrowKeys(target) {
  return target instanceof Element &&
    (target.matches("input, select") || target.scrollWidth > target.clientWidth);
}
