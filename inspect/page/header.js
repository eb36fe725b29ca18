// The choices in the header that change only how the page looks: the theme, and the panes shown.
"use strict";

function setUpTheme() {
  const { dataset } = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : systemIsDark.matches);
  const label = () => (byId("theme").textContent = isDark() ? "Light theme" : "Dark theme");

  label();
  systemIsDark.addEventListener("change", label);
  byId("theme").addEventListener("click", () => {
    dataset.theme = isDark() ? "light" : "dark";
    label();
  });
}

/** Gives each card a button that hides or shows it. */
function setUpToggles() {
  /** @type {Record<string, string | undefined>} */
  const shortNames = {
    "Syntax tree": "Tree", "IR with stack slots": "Stack slots", "IR with phi nodes": "Phi nodes",
    "Optimised IR": "Optimised", "Control flow": "Graph",
  };
  for (const heading of document.querySelectorAll("h2")) {
    const card = /** @type {HTMLElement} */ (heading.closest(".card"));
    const title = String(heading.textContent);
    const toggle = make("button", "", shortNames[title] || title);
    /** @param {boolean} isShown */
    const show = (isShown) => {
      card.hidden = !isShown;
      toggle.setAttribute("aria-pressed", String(isShown));
    };
    // Four panes on one shelf need a wide screen.
    show(card.id !== "ast" || innerWidth >= 1800);
    toggle.setAttribute("aria-controls", card.id);
    toggle.addEventListener("click", () => show(Boolean(card.hidden)));
    byId("toggles").append(toggle);
  }
}
