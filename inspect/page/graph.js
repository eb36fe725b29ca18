// The control-flow graph. Graphviz has laid it out already; this scales it and lights its parts.
"use strict";

class Graph {
  /** @param {(block: number) => void} onPoint */
  constructor(onPoint) {
    this.view = byId("drawing");
    this.zoom = 1;
    this.linked = new Marking("linked");
    this.current = new Marking("current");

    this.view.addEventListener("pointerover", ({ target }) => {
      const node = target instanceof Element && target.closest(".node");
      if (node) onPoint(Number(node.id.replace("block-", "")));
    });
    byId("zoom-in").addEventListener("click", () => this.zoomTo(this.zoom * 1.25));
    byId("zoom-out").addEventListener("click", () => this.zoomTo(this.zoom / 1.25));
    byId("zoom-reset").addEventListener("click", () => this.zoomTo(1));
    new ResizeObserver(() => this.zoomTo(this.zoom)).observe(byId("graph"));
  }

  /** @param {string} svg The only markup in the data: Graphviz has escaped the text in it. */
  show(svg) {
    if (svg) this.view.innerHTML = svg;
    else this.view.replaceChildren(make("p", "caption", "Install Graphviz to see a graph here."));
    // These would pop up as Graphviz's own names for the blocks.
    for (const title of this.view.querySelectorAll("title")) title.remove();
    this.view.scrollTo(0, 0);
    this.zoomTo(1);
  }

  /**
   * A zoom of 1 fits the card, unless that would be too small to read.
   * @param {number} zoom
   */
  zoomTo(zoom) {
    const svg = this.view.querySelector("svg");
    if (!svg) return;
    const { width, height } = svg.viewBox.baseVal;
    const margin = 20;
    const fitsWidth = (this.view.offsetWidth - margin) / width;
    const fitsHeight = (this.view.offsetHeight - margin) / height;
    const [smallest, largest] = [0.7, 1.3];
    const scale = Math.max(smallest, Math.min(fitsWidth, Math.max(1, fitsHeight), largest));
    this.zoom = Math.max(0.1, Math.min(zoom, 5));
    svg.style.width = `${width * scale * this.zoom}px`;
    svg.style.height = `${height * scale * this.zoom}px`;
  }

  /** @param {string[]} ids */
  find(ids) {
    return ids.flatMap((id) => document.getElementById(id) || []);
  }

  /** @param {(number | undefined)[]} blocks */
  link(blocks) {
    this.linked.moveTo(this.find([...new Set(blocks)].map((block) => `block-${block}`)));
  }

  /** @param {Element[]} parts */
  reveal([first]) {
    if (first) reveal(this.view, first);
  }

  /**
   * Marks where the trace is, and the edge that led there.
   * @param {number} block @param {number} [from]
   */
  markCurrent(block, from) {
    this.current.moveTo(this.find([`block-${block}`, `edge-${from}-${block}`]));
    this.reveal(this.current.elements);
  }
}
