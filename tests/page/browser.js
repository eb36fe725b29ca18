// What the checks need to act as a user and to look at the page. Like them, it is added to the end
// of a page that `sheer explore` wrote, and knows the page only through its elements.
"use strict";

/** @param {string} selector */
function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/**
 * The first match of `selector` whose text contains `text`.
 * @param {string} selector
 */
function one(selector, text = "") {
  const found = all(selector).find((element) => String(element.textContent).includes(text));
  if (!found) throw new Error(`No ${selector} contains "${text}"`);
  return found;
}

/** @param {string} selector */
function textsOf(selector) {
  return all(selector).map((element) => String(element.textContent).trim());
}

/** @param {unknown} actual @param {unknown} expected */
function expectEqual(actual, expected) {
  const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (got !== wanted) throw new Error(`Expected ${wanted}, not ${got}`);
}

/** @param {string} selector @param {RegExp} pattern */
function expectText(selector, pattern) {
  const text = textsOf(selector).join("\n");
  if (!pattern.test(text)) throw new Error(`Expected ${pattern} in ${selector}, not "${text}"`);
}

/** @param {Element} element */
function hover(element) {
  for (const type of ["pointerover", "pointermove"])
    element.dispatchEvent(new PointerEvent(type, { bubbles: true }));
}

/** @param {...string} keys */
function press(...keys) {
  for (const key of keys)
    (document.activeElement || document.body)
      .dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
}

/** @param {string} name */
function pickFunction(name) {
  const picker = /** @type {HTMLSelectElement} */ (one("#function"));
  picker.value = name;
  picker.dispatchEvent(new Event("change"));
}

/** @param {string} selector @param {number} position A browser keeps it within the range. */
function slide(selector, position) {
  const slider = /** @type {HTMLInputElement} */ (one(selector));
  slider.valueAsNumber = position;
  slider.dispatchEvent(new Event("input"));
}

/**
 * Presses the right arrow key until the trace is at such a row.
 * @param {string} text
 */
function stepTo(text) {
  for (let steps = 0; steps < 1000; ++steps) {
    press("ArrowRight");
    if (textsOf("#ssa .current").join().includes(text)) return;
  }
  throw new Error(`The trace never reached "${text}"`);
}

/** @param {string} selector */
function isInView(selector) {
  const row = one(selector);
  const { x, y, width, height } = row.getBoundingClientRect();
  return row.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/** @param {number} milliseconds */
function wait(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @type {string[]} */
const faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("securitypolicyviolation", (event) => faults.push(`blocked ${event.blockedURI}`));

/**
 * Runs a check once the page has started, and leaves only the verdict for Chromium to print.
 * @param {() => void | Promise<void>} check
 */
function runCheck(check) {
  addEventListener("load", async () => {
    try {
      await check();
    } catch (error) {
      faults.push(String(error instanceof Error ? error.stack : error));
    }
    document.documentElement.textContent = faults.length > 0 ? faults.join("\n") : "Passed.";
  });
}
