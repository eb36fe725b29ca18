// Small tools over the DOM. Text enters the page only as text nodes, so it never becomes markup.
"use strict";

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) made.append(child);
  return made;
}

/**
 * Fills `list` with rows, in chunks that the browser lays out only when they come into view.
 * @param {HTMLElement} list @param {HTMLElement[]} rows
 */
function fillWithRows(list, rows) {
  const chunkSize = 100;
  list.replaceChildren();
  for (let start = 0; start < rows.length; start += chunkSize) {
    const chunk = make("div", start > 0 ? "lazy" : "", ...rows.slice(start, start + chunkSize));
    chunk.style.setProperty("--rows", String(chunk.childElementCount));
    list.append(chunk);
  }
  list.scrollTop = 0;
}

/**
 * Centres `target` in `view` unless it is in sight. `scrollIntoView` would move the whole page too.
 * @param {HTMLElement} view @param {Element} target
 */
function reveal(view, target) {
  // Until a chunk is laid out its height is a guess, so those around the target have to be.
  const chunk = target.closest(".code > div");
  for (const near of chunk ? [chunk.previousElementSibling, chunk, chunk.nextElementSibling] : [])
    if (near) near.classList.remove("lazy");

  const outer = view.getBoundingClientRect();
  const inner = target.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom)
    view.scrollTop += inner.top - outer.top - Math.max(0, outer.height - inner.height) / 2;
  if (inner.left < outer.left || inner.right > outer.right)
    view.scrollLeft += inner.left - outer.left - Math.max(0, outer.width - inner.width) / 2;
}

/** A CSS class that moves from one set of elements to the next. */
class Marking {
  /** @param {string} className */
  constructor(className) {
    this.className = className;
    /** @type {Element[]} */
    this.elements = [];
  }

  /** @param {Element[]} elements */
  moveTo(elements) {
    for (const element of this.elements) element.classList.remove(this.className);
    for (const element of elements) element.classList.add(this.className);
    this.elements = elements;
  }
}

/** A range input with a button for each direction and a "3 of 20", all found by one id. */
class Slider {
  /** @param {string} id @param {(index: number) => void} onMove */
  constructor(id, onMove) {
    this.id = id;
    this.onMove = onMove;
    this.count = 0;
    this.index = 0;
    this.input = /** @type {HTMLInputElement} */ (byId(id));
    this.input.addEventListener("input", () => this.moveTo(this.input.valueAsNumber));
    byId(`${id}-back`).addEventListener("click", () => this.moveBy(-1));
    byId(`${id}-forward`).addEventListener("click", () => this.moveBy(1));
  }

  get isAtEnd() {
    return this.index === this.count - 1;
  }

  /** @param {number} count */
  reset(count) {
    this.count = count;
    this.input.max = String(count - 1);
    byId(`${this.id}-position`).textContent = "";
    this.moveTo(0);
  }

  /** @param {number} distance */
  moveBy(distance) {
    this.moveTo(this.index + distance);
  }

  /** @param {number} index */
  moveTo(index) {
    if (index < 0 || index >= this.count) return;
    const position = `${index + 1} of ${this.count}`;
    this.index = index;
    this.input.valueAsNumber = index;
    this.input.setAttribute("aria-valuetext", position);
    byId(`${this.id}-position`).textContent = position;
    // A button that was really disabled would lose the keyboard's focus.
    byId(`${this.id}-back`).setAttribute("aria-disabled", String(index === 0));
    byId(`${this.id}-forward`).setAttribute("aria-disabled", String(this.isAtEnd));
    this.onMove(index);
  }
}
