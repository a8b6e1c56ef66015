// The board: a drawing made into shapes that can be pointed at. It knows no
// rules. The drawing's clicks say which cells make which move; where one cell
// is not enough to tell, it is picked, and a second cell or a button decides.

import { byId, html, replace, svg } from "./dom.js";
import { moveButton, signs } from "./hints.js";
import { bounds, fitted, grid, rect, styles, text } from "./styles.js";

const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const canDraw = (drawing) => drawing?.cells?.length > 0 && Object.hasOwn(styles, drawing.style);

export class Board {
  // hints maps moves to what is shown of them; play(move) makes one. Unless
  // live, the board is only looked at. before is the board that this follows in
  // a game: its size and the keyboard's place carry over, so that nothing jumps.
  constructor(drawing, { hints, play, live, before }) {
    Object.assign(this, { drawing, hints, play, style: styles[drawing.style], picked: null });
    this.clicks = live ? drawing.clicks ?? [] : [];
    this.boxes = (this.style.layout ?? grid)(drawing.cells);
    this.clicksAt = drawing.cells.map(() => []);
    for (const click of this.clicks) for (const i of new Set(click.cells)) this.clicksAt[i].push(click);
    this.playable = drawing.cells.map((_, i) => i).filter((i) => this.clicksAt[i].length);
    this.cells = drawing.cells.map((_, i) => this.drawCell(i));
    this.badges = svg("g", { "aria-hidden": "true" });
    this.ring = svg("g");
    this.element = this.frame(before?.size ?? [0, 0]);
    this.near = before?.near ?? { x: 0, y: 0 };
    this.rove(this.nearest(this.near));
    this.pick(null);
  }

  frame(least) {
    const { drawing, boxes, style } = this;
    const all = bounds(boxes);
    const { labels, left, bottom } = axes(drawing, boxes, all);
    const pad = style.margin ?? 12;
    const needed = [all.w + left + 2 * pad, all.h + bottom + 2 * pad];
    const [w, h] = (this.size = needed.map((length, i) => Math.max(length, least[i])));
    const element = svg("svg", {
      class: `board ${drawing.style} ${this.hints.size > 0 ? "hinted" : ""}`, role: "group", "aria-label": "The board",
      viewBox: `${all.left - left - pad} ${all.top - pad - (style.standing ? h - needed[1] : 0)} ${w} ${h}`,
      onkeydown: (event) => this.key(event),
    },
    svg("g", { class: "scenery", "aria-hidden": "true" }, style.under?.(drawing, boxes), labels),
    this.cells,
    svg("g", { class: "scenery" }, style.over?.(drawing, boxes), this.ring),
    this.badges);
    element.style.setProperty("--width", w);
    element.style.setProperty("--height", h);
    return element;
  }

  drawCell(i) {
    const cell = this.drawing.cells[i], box = this.boxes[i];
    const interactive = this.clicksAt[i].length > 0 && {
      role: "button", tabindex: -1, "aria-label": this.describe(i),
      onclick: () => this.activate(i),
      onpointerenter: () => this.aim(i), onpointerleave: () => this.preview(null),
      onfocus: () => this.focused(i), onblur: () => this.focused(null),
    };
    return svg("g", {
      class: `cell ${cell.state} owner${cell.owner ?? 0}`, transform: `translate(${box.x} ${box.y})`,
      "data-cell": i, ...interactive,
    }, cell.label && svg("title", {}, cell.label), rect(box.w, box.h, 0, "reach"), this.style.cell(cell, box));
  }

  describe(i) {
    const cell = this.drawing.cells[i], clicks = this.clicksAt[i];
    if (clicks.length === 1) return `${clicks[0].move} ${this.hints.get(clicks[0].move)?.detail ?? ""}`.trim();
    return `${cell.label ?? `row ${cell.row + 1}, column ${cell.col + 1}`}: ${clicks.length} moves`;
  }

  // completing returns the clicks that cell i would finish, given the picked cell.
  completing(i) {
    if (this.picked === null) return this.clicksAt[i].length === 1 ? this.clicksAt[i] : [];
    return this.clicksAt[this.picked].filter((click) => other(click, this.picked) === i);
  }

  activate(i) {
    this.rove(i);
    const clicks = this.completing(i);
    if (clicks.length === 1) this.play(clicks[0].move);
    else if (clicks.length > 1) this.offer(clicks).focus();
    else if (i === this.picked) this.pick(null);
    else if (this.clicksAt[i].length === 1) this.play(this.clicksAt[i][0].move);
    else this.pick(i);
  }

  pick(i) {
    this.picked = i;
    const open = i === null ? [] : this.clicksAt[i];
    const partners = new Set(open.map((click) => other(click, i)));
    this.cells.forEach((cell, j) => {
      cell.classList.toggle("picked", j === i);
      cell.classList.toggle("partner", j !== i && partners.has(j));
    });
    this.drawBadges(i === null ? this.clicks : open);
    this.offer(open);
  }

  // offer shows a button for each click's move under the board, and returns the first.
  offer(clicks) {
    const buttons = [...new Set(clicks.map((click) => click.move))].map((move) => this.button(move));
    replace(byId("choices"), buttons.length > 0 && html("span", { class: "muted" }, "Pick the other end, or choose:"), buttons);
    return buttons[0];
  }

  // button returns a button for a move, which shows on the board what it would change.
  button(move) {
    const show = () => this.preview(this.clicks.find((click) => click.move === move));
    const hide = () => this.preview(null);
    return moveButton(move, this.hints.get(move), {
      onclick: () => this.play(move), onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide,
    });
  }

  // drawBadges puts the best hint of each place on it.
  drawBadges(clicks) {
    const places = new Map();
    for (const click of clicks) {
      const hint = this.hints.get(click.move);
      if (!hint) continue;
      for (const cells of this.placesOf(click)) {
        const name = cells.join();
        if (!places.has(name) || hint.rank < places.get(name).hint.rank) places.set(name, { cells, hint, click });
      }
    }
    replace(this.badges, [...places.values()].map(({ cells, hint, click }) => {
      const box = bounds(cells.map((i) => this.boxes[i]));
      const { x, y, scale } = this.style.badge(box, this.drawing.cells[cells[0]]);
      const own = cells.length > 1 && {
        "data-move": click.move, onclick: () => this.play(click.move),
        onpointerenter: () => this.preview(click), onpointerleave: () => this.preview(null),
      };
      const label = `${signs[hint.result]} ${hint.value}`.trim();
      return svg("g", {
        class: `badge ${hint.result} ${hint.best ? "best" : ""}`,
        transform: `translate(${box.x + x} ${box.y + y}) scale(${scale})`, ...own,
      }, rect(Math.min(60, 15 + 8 * label.length), 22, 11, ""), fitted(label, 14, 54, ""));
    }));
  }

  // placesOf returns where a click's hint goes: each place is one cell, or two to go between.
  placesOf({ cells, changes }) {
    if (cells.length === 1) return [changes?.length === 1 ? changes : cells];
    if (this.style.between) return [cells];
    return this.picked === null ? cells.map((i) => [i]) : [[other({ cells }, this.picked)]];
  }

  aim(i) {
    const clicks = this.completing(i);
    this.preview(clicks.length === 1 ? clicks[0] : { cells: [i] });
  }

  preview(click) {
    const changed = new Set(click?.changes ?? click?.cells);
    this.cells.forEach((cell, i) => cell.classList.toggle("changing", changed.has(i)));
  }

  focused(i) {
    const keyboard = i !== null && this.cells[i].matches(":focus-visible");
    const box = this.boxes[i];
    replace(this.ring, keyboard && rect(box.w, box.h, 9, "ring", box.x, box.y));
    if (keyboard) this.aim(i);
    else if (i === null) this.preview(null);
  }

  // rove makes cell i the board's one stop for the Tab key.
  rove(i) {
    if (i === undefined) return;
    this.cells[this.current]?.setAttribute("tabindex", -1);
    this.cells[i].setAttribute("tabindex", 0);
    this.current = i;
    this.near = this.boxes[i];
  }

  focus() {
    this.cells[this.current]?.focus({ preventScroll: true });
  }

  // nearest returns the playable cell closest to a point; given a direction, the closest that way.
  nearest(from, direction) {
    let best, least = Infinity;
    for (const i of this.playable) {
      const [dx, dy] = [this.boxes[i].x - from.x, this.boxes[i].y - from.y];
      let cost = Math.hypot(dx, dy);
      if (direction) {
        if (dx * direction[0] + dy * direction[1] < 1) continue;
        cost += Math.abs(dx * direction[1] - dy * direction[0]) / 3;
      }
      if (cost < least) [best, least] = [i, cost];
    }
    return best;
  }

  key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (Object.hasOwn(directions, event.key)) {
      this.rove(this.nearest(this.near, directions[event.key]));
      this.cells[this.current].focus();
    } else if (event.key === "Enter" || event.key === " ") this.activate(this.current);
    else if (event.key === "Escape") this.pick(null);
    else return;
    event.preventDefault();
  }
}

// other returns a click's cell that is not i, or i if it has no other.
const other = (click, i) => click.cells.find((j) => j !== i) ?? i;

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
