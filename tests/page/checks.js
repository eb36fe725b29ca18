// What a user should see on the page. tests/explore_page_test.cpp holds the programs, and runs each
// check in a browser of its own.
"use strict";

const checks = {
  linksRows() {
    pickFunction("total");
    hover(one("#source .row", "sum += i"));
    expectEqual(textsOf("#source .linked"), ["sum += i;"]);
    expectText("#alloca .linked", /store i64/);
    expectText("#ssa .linked", /add/);
    expectText("#drawing .linked", /for\.body/);

    hover(one("#ssa .row", "ret i64"));
    expectEqual(textsOf("#source .linked"), ["return sum;"]);
    expectText("#ast .linked", /^return/);

    hover(one("#assembly .row.banded"));
    expectEqual(all("#source .linked").length, 1);

    hover(one("#drawing .node", "ret i64"));
    expectText("#ssa .linked", /^for\.end:/);
  },

  scrollsToCounterparts() {
    expectEqual(isInView("#ssa .row"), true);
    hover(one("#source .row", "println(499)"));
    expectText("#ssa .linked", /499/);
    expectEqual([isInView("#ssa .linked"), isInView("#alloca .linked")], [true, true]);
  },

  explainsOnHoverAndFocus() {
    pickFunction("total");
    hover(one("#ssa .row", "= phi"));
    expectText("#explanation .quote", /= phi/);
    expectText("#explanation p:not(.quote, .note)", /\w+ \w+/);
    one("#alloca .row", "= alloca").focus();
    expectText("#explanation .quote", /= alloca/);
    expectText("#explanation p:not(.quote, .note)", /stack/i);
  },

  switchesFunctions() {
    expectEqual(textsOf("#function option").sort(), ["main", "total"]);
    pickFunction("main");
    expectText("#ssa", /define .*@main/);
    const line = one("#source .row", "return sum");
    hover(line);
    expectText("#explanation", /This line is in total/);
    expectText("#ssa", /define .*@main/);
    line.click();
    expectEqual(textsOf("#function :checked"), ["total"]);
    expectText("#ssa .linked", /ret i64/);
  },

  slidesThroughPasses() {
    /** @type {PageData} */
    const { functions } = JSON.parse(textsOf("#data")[0]);
    const [{ passes }] = functions.filter(({ name }) => name === "total");
    expectEqual(passes.length > 1, true);
    pickFunction("total");
    for (const [index, { name, purpose, diff }] of passes.entries()) {
      slide("#pass", index);
      expectEqual(textsOf("#pass-name, #pass-purpose"), [name, purpose]);
      const added = diff.filter((line) => line.startsWith("+"));
      expectEqual(textsOf("#diff .added"), added.map((line) => line.slice(2).trim()));
    }
    one("#pass-back").click();
    expectEqual(textsOf("#pass-position"), [`${passes.length - 1} of ${passes.length}`]);
  },

  stepsThroughTheTrace() {
    const expectEdge = (/** @type {string} */ from, /** @type {string} */ to) => {
      const [start, end] = [from, to].map((name) => one("#drawing .node", `${name}:`).id);
      const edge = `${start.replace("block", "edge")}${end.replace("block", "")}`;
      expectEqual(all("#drawing .current").map(({ id }) => id).sort(), [end, edge]);
    };
    stepTo("%i = phi");
    expectEqual(textsOf("#function :checked"), ["total"]);
    expectEdge("entry", "for.test");
    stepTo("%i = phi");
    expectEdge("for.body", "for.test");
    expectText("#values .newest", /^%i = 2\b/);
    stepTo("ret i64");
    expectText("#values div", /^%sum = 10\b/m);
    expectEqual(textsOf("#source .current, #output"), ["return sum;", ""]);
    press("ArrowLeft");
    expectText("#ssa .current", /^br i1/);
    slide("#step", 1e6);
    expectEqual(textsOf("#function :checked, #output"), ["main", "10"]);
    slide("#step", 0);
    expectEqual(textsOf("#output"), [""]);
  },

  keepsTheValuesOfEachCall() {
    for (let returns = 0; returns < 3; ++returns) stepTo("ret i64");
    // fib(3) has called fib(2), which has called fib(1) and fib(0), and is about to return.
    expectText("#values div", /^%n = 2$[^]*^%sub = 1$[^]*^returns 1$/m);
    stepTo("ret i64");
    stepTo("ret i64");
    expectText("#values div", /^%n = 3$[^]*^%sub = 2$[^]*^returns 2$/m);
  },

  async playsTheTrace() {
    one("#play").click();
    await wait(1000);
    one("#play", "Pause").click();
    await wait(1000);
    expectText("#step-position", /^3 of/);
    one("#play", "Play").click();
    await wait(60000);
    expectText("#step-position", /^(\d+) of \1$/);
    expectText("#play", /^Play$/);
  },

  saysHowToGetATrace() {
    expectEqual([one("#no-trace", "--trace").hidden, one("#stepper").hidden], [false, true]);
  },

  worksByKeyboard() {
    pickFunction("main");
    one("#source .row").focus();
    press("End", "Home", "ArrowUp", "ArrowDown");
    expectEqual(textsOf("#source :focus"), ["var sum = 0;"]);
    expectEqual(textsOf("#source [tabindex='0']"), ["var sum = 0;"]);
    press("Enter");
    expectEqual(textsOf("#function :checked, #source :focus"), ["total", "var sum = 0;"]);
    for (const pane of all("[role=listbox]"))
      expectEqual(pane.querySelectorAll("[tabindex='0']").length, 1);
    for (const control of all("button, input, select"))
      expectEqual(/\w/.test(control.ariaLabel || String(control.textContent)), true);
  },

  hidesAndShowsPanes() {
    const shown = () => all("#before .card").filter((card) => card.offsetWidth).map(({ id }) => id);
    expectEqual(shown(), ["source", "alloca", "ssa"]);
    one("#toggles button", "Tree").click();
    one("#toggles button", "Stack slots").click();
    expectEqual(shown(), ["source", "ast", "ssa"]);
  },

  switchesTheme() {
    const isDark = () => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128;
    const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
    expectEqual(isDark(), systemIsDark);
    one("#theme", systemIsDark ? "Light" : "Dark").click();
    expectEqual(isDark(), !systemIsDark);
    one("#theme").click();
    expectEqual(isDark(), systemIsDark);
  },

  async loadsNothing() {
    expectEqual(performance.getEntriesByType("resource"), []);
    expectEqual(all("[src], [*|href]"), []);
    // Even this, which needs no network, is against the page's policy.
    expectEqual(await fetch("data:,").then(() => "loaded", () => "refused"), "refused");
    await wait(100);
    expectEqual(faults.splice(0), ["blocked data"]);
  },

  keepsTextAsText() {
    // Escaped, because this file is itself put inside a script element.
    const hostile =
      "\x3c/script>\x3c!--<img src=x onerror='document.title=1'>\"&amp;/*DATA*//*SCRIPT*/";
    slide("#step", 1e6);
    hover(one("#source .row"));
    expectEqual(textsOf("#source .row"), [`println(${JSON.stringify(hostile)});`]);
    expectEqual(textsOf("#explanation .quote"), textsOf("#source .row"));
    expectEqual(textsOf("#title, #output"), ["<b>.shr", hostile]);
    expectEqual([all("img, h1 b").length, document.title], [0, "<b>.shr - Sheer"]);
  },

  coloursCode() {
    pickFunction("total");
    expectText("#source .keyword", /^fn\nvar\nfor\nin\nreturn$/);
    expectEqual(textsOf("#source .comment"), ["/* One, two,", "three and four. */"]);
    expectText("#ssa .keyword", /^phi$/m);
    expectText("#assembly .keyword", /^ret$/m);
  },

  showsAFileOfIr() {
    expectEqual(all("#ast").length, 0);
    expectText("#source .keyword", /^mul$/m);
    expectText("#ssa", /mul i32/);
  },
};
