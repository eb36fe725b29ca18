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
    ast: "Tree", alloca: "Stack slots", ssa: "Phi nodes", optimised: "Optimised",
    assembly: "Assembly", graph: "Graph",
  };
  for (const heading of document.querySelectorAll("h2")) {
    const card = /** @type {HTMLElement} */ (heading.closest(".card"));
    const toggle = make("button", "", shortNames[card.id] || String(heading.textContent));
    /** @param {boolean} isShown */
    const show = (isShown) => {
      card.hidden = !isShown;
      toggle.setAttribute("aria-pressed", String(isShown));
    };
    // Four panes on one shelf need a wide screen.
    show(card.id !== "ast" || innerWidth >= 1800);
    toggle.setAttribute("aria-controls", card.id);
    toggle.addEventListener("click", () => show(card.hidden));
    byId("toggles").append(toggle);
  }
}
