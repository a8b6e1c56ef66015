// The board: a drawing made into shapes that can be pointed at, by mouse, touch
// or keyboard. What pointing does is for picker.js and setup.js to say.

import { replace, svg } from "./dom.js";
import { bounds, grid, rect, text } from "./shapes.js";
import { styles } from "./styles.js";

export const styleOf = (drawing) => (drawing?.cells && Object.hasOwn(styles, drawing.style) ? styles[drawing.style] : null);

export class Board {
  // open lists the cells that answer to pointing now.
  #open = [];
  #current;

  // pointer has activate(cell), aim(cell) and describe(cell); the cell is null for
  // none. before is the board that this follows in a game: its size and the
  // keyboard's place carry over, so that nothing jumps.
  constructor(drawing, pointer, { before, side, hinted }) {
    Object.assign(this, { drawing, pointer, style: styleOf(drawing) });
    const turn = side === this.style.onTop ? -1 : 1;
    this.boxes = (this.style.layout ?? grid)(drawing.cells, drawing).map((box) => ({ ...box, x: turn * box.x, y: turn * box.y }));
    this.cells = drawing.cells.map((_, i) => this.#drawCell(i));
    this.badges = svg("g", { "aria-hidden": "true" });
    this.ring = svg("g");
    this.element = this.#frame(before?.size ?? [0, 0], hinted);
    this.near = before?.near ?? { x: 0, y: 0 };
    this.flag("marked", drawing.marked ?? []);
  }

  #frame(least, hinted) {
    const { drawing, boxes, style } = this;
    const all = bounds(boxes);
    const { labels, left, bottom } = axes(drawing, boxes, all);
    const pad = style.margin ?? 12;
    const needed = [all.w + left + 2 * pad, all.h + bottom + 2 * pad];
    const [w, h] = (this.size = needed.map((length, i) => Math.max(length, least[i])));
    const element = svg("svg", {
      class: `board ${drawing.style} ${hinted ? "hinted" : ""}`, role: "group", "aria-label": "The board",
      viewBox: `${all.left - left - pad} ${all.top - pad - (style.standing ? h - needed[1] : 0)} ${w} ${h}`,
    },
    svg("g", { class: "scenery", "aria-hidden": "true" }, style.under?.(drawing, boxes), labels),
    this.cells,
    svg("g", { class: "scenery" }, style.over?.(drawing, boxes), this.ring),
    this.badges);
    element.style.setProperty("--width", w);
    element.style.setProperty("--height", h);
    return element;
  }

  #drawCell(i) {
    const cell = this.drawing.cells[i], box = this.boxes[i];
    return svg("g", {
      class: `cell ${cell.state} owner${cell.owner ?? 0}`, transform: `translate(${box.x} ${box.y})`, "data-cell": i,
      onpointerenter: () => this.pointer.aim(this.#open.includes(i) ? i : null), onpointerleave: () => this.pointer.aim(null),
    }, cell.label && svg("title", {}, cell.label), rect(box.w, box.h, 0, "reach"), this.style.cell(cell, box));
  }

  // nameOf says which cell this is, for someone who cannot see it.
  nameOf(i) {
    const { cells, row_labels: rows, col_labels: cols } = this.drawing, { name, label, row, col } = cells[i];
    const place = name ?? (rows?.[row] && cols?.[col] ? cols[col] + rows[row] : null);
    return [label, place].filter(Boolean).join(" ") || `row ${row + 1}, column ${col + 1}`;
  }

  // offer makes these cells, and no others, answer to pointing.
  offer(cells) {
    for (const i of this.#open.filter((j) => !cells.includes(j))) {
      for (const name of ["role", "tabindex", "aria-label"]) this.cells[i].removeAttribute(name);
    }
    // In this order Left and Right reach every cell, however the cells lie.
    const [major, minor] = this.style.scattered ? ["x", "y"] : ["y", "x"];
    this.#open = [...new Set(cells)].sort((i, j) => this.boxes[i][major] - this.boxes[j][major] || this.boxes[i][minor] - this.boxes[j][minor]);
    for (const i of this.#open) {
      const attributes = { role: "button", tabindex: -1, "aria-label": this.pointer.describe(i) };
      for (const [name, value] of Object.entries(attributes)) this.cells[i].setAttribute(name, value);
    }
    this.#current = undefined;
    this.#rove(this.#nearest());
  }

  // flag gives a class to these cells, and to no others.
  flag(name, cells) {
    const flagged = new Set(cells);
    this.cells.forEach((cell, i) => cell.classList.toggle(name, flagged.has(i)));
  }

  // click takes a click on or beside the board.
  click(target) {
    if (target.closest(".badge")) return;
    const i = this.cells.indexOf(target.closest(".cell")), open = this.#open.includes(i);
    if (open) this.#rove(i);
    this.pointer.activate(open ? i : null);
  }

  press(key) {
    if (key === "Escape") return this.pointer.activate(null);
    if (this.#current === undefined) return;
    if (key === "Enter" || key === " ") return this.pointer.activate(this.#current);
    const across = { ArrowLeft: -1, ArrowRight: 1 }[key];
    this.#rove(across ? this.#open[this.#open.indexOf(this.#current) + across] : this.#nearest(key === "ArrowUp" ? -1 : 1));
    this.cells[this.#current].focus();
  }

  // showFocus rings the cell that the keyboard is on, if any.
  showFocus() {
    const i = this.cells.findIndex((cell) => cell.matches(":focus-visible")), box = this.boxes[i];
    replace(this.ring, box && rect(box.w, box.h, 9, "ring", box.x, box.y));
    this.pointer.aim(box ? i : null);
  }

  // rove makes cell i the board's one stop for the Tab key.
  #rove(i) {
    if (i === undefined) return;
    this.cells[this.#current]?.setAttribute("tabindex", -1);
    this.cells[i].setAttribute("tabindex", 0);
    this.#current = i;
    this.near = this.boxes[i];
  }

  // nearest returns the open cell closest to the keyboard's place; given -1 or 1, the closest above or below.
  #nearest(way) {
    let best, least = Infinity;
    for (const i of this.#open) {
      const [dx, dy] = [this.boxes[i].x - this.near.x, this.boxes[i].y - this.near.y];
      const cost = Math.hypot(dx, dy) + (way ? Math.abs(dx) / 3 : 0);
      if (cost < least && (!way || dy * way >= 1)) [best, least] = [i, cost];
    }
    return best;
  }
}

// axes returns the labels of the rows and columns, and the room that they take.
function axes({ cells, row_labels: rows = [], col_labels: cols = [] }, boxes, all) {
  const boxWhere = (test) => boxes[cells.findIndex(test)];
  const longest = Math.max(0, ...rows.map((label) => label.length));
  const labels = [
    rows.map((label, row) => {
      const box = boxWhere((c) => c.row === row);
      return box && text(label, 15, "axis row", all.left - 15, box.y);
    }),
    cols.map((label, col) => {
      const box = boxWhere((c) => c.col === col);
      return box && text(label, 15, "axis", box.x, all.top + all.h + 22);
    }),
  ];
  return { labels, left: longest && 10 + 10 * longest, bottom: cols.length && 22 };
}
