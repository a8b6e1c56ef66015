// Setting a position up by placing pieces. The game spells the result, and judges it.

import { Board } from "./board.js";
import { byId, html, replace, svg } from "./dom.js";
import { keepingFocus } from "./keys.js";
import { spendClick } from "./twice.js";

const nothing = { state: "empty" };

const alike = (a, b) => a.state === b.state && a.owner === b.owner && a.label === b.label;

export class Setup {
  // done(pieces, toMove) takes a piece's number from 1, or 0, for each cell. names are the players'.
  constructor(drawing, { toMove, names, side, done, cancel }) {
    Object.assign(this, { drawing, side, palette: [nothing, ...drawing.setup.pieces], held: 1 });
    this.placed = drawing.cells.map((cell) => Math.max(0, this.palette.findIndex((piece) => alike(piece, cell))));
    this.#draw();
    const turn = html("select", { id: "setup-turn", "aria-label": "Who is to move" },
      names.map((name, i) => html("option", { value: i + 1, selected: i + 1 === toMove }, `${name} to move`)));
    this.buttons = this.palette.map((piece, n) => this.#button(piece, n, names));
    replace(byId("choices"),
      html("div", { class: "palette", role: "group", "aria-label": "Pieces" }, this.buttons),
      turn,
      html("button", { id: "setup-clear", onclick: () => this.#draw(this.placed.fill(0)) }, "Clear"),
      html("button", { id: "setup-done", onclick: () => { spendClick(); done(this.placed, turn.value); } }, "Done"),
      html("button", { id: "setup-cancel", onclick: cancel }, "Cancel"));
    this.#hold(1);
  }

  #button(piece, n, names) {
    const { style, drawing } = this.board;
    const name = n === 0 ? "Remove" : `${names[piece.owner - 1]} ${style.pieceName(piece)}`;
    return html("button", { "aria-label": name, title: name, onclick: () => this.#hold(n) }, n === 0
      ? "✕"
      : svg("svg", { class: `${drawing.style} owner${piece.owner}`, viewBox: "-30 -30 60 60" }, style.piece(piece)));
  }

  #hold(n) {
    this.held = n;
    this.buttons.forEach((button, i) => button.setAttribute("aria-pressed", i === n));
  }

  #draw() {
    const cells = this.drawing.cells.map(({ row, col, name }, i) => ({ ...this.palette[this.placed[i]], row, col, name }));
    this.board = new Board({ ...this.drawing, cells, marked: [] }, this, { before: this.board, side: this.side });
    this.board.offer([...cells.keys()].filter((i) => this.board.style.holds?.(cells[i]) ?? true));
    keepingFocus([byId("board")], () => replace(byId("board"), this.board.element));
  }

  // Placing a piece on its like takes it off.
  activate(i) {
    if (i === null) return;
    spendClick();
    this.placed[i] = this.placed[i] === this.held ? 0 : this.held;
    this.#draw();
  }

  aim() {}

  describe(i) {
    return this.board.nameOf(i);
  }
}
