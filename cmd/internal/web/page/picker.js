// Making a move on the board. It knows no rules: the drawing's clicks say which
// cells make which move. A move is made once all its cells are picked and no other
// move goes on from them. A mark stands where its move ends, and so is true of it.

import { Board } from "./board.js";
import { byId, html, replace, svg } from "./dom.js";
import { moveButton, signs } from "./hints.js";
import { keepingFocus } from "./keys.js";
import { bounds, fitted, rect } from "./shapes.js";

// spelling is how the server is told of a click.
export const spelling = (click) => click.as ?? click.move;

// markText is what a mark says. A value too long to be read there is left to the list.
function markText({ result, value }, several, scale) {
  const dots = several ? "…" : "", room = scale > 1.2 ? 5 : 6;
  return `${signs[result]} ${value.length + dots.length <= room ? value : ""}${dots}`.trim();
}

export class Picker {
  // path holds the cells picked so far.
  #path = [];

  // moves maps each move's name to its label, note and hint; play(spelling) makes
  // one. spare names the moves that get a button under the board, such as a pass.
  // Unless live, the board is only looked at.
  constructor(drawing, { moves, spare, play, live, ...looks }) {
    Object.assign(this, { moves, play, spare: live ? spare : [] });
    this.board = new Board(drawing, this, looks);
    // A route is a click with its cells in an order in which they can be picked.
    this.routes = (live ? drawing.clicks ?? [] : []).flatMap((click) => {
      const eitherWay = click.cells.length === 2 && !this.board.style.ordered;
      return (eitherWay ? [click.cells, [...click.cells].reverse()] : [click.cells]).map((cells) => ({ click, cells }));
    });
    this.#pick([]);
  }

  #from(path) {
    return this.routes.filter(({ cells }) => path.every((cell, n) => cells[n] === cell));
  }

  #ending(path) {
    return this.#from(path).filter(({ cells }) => cells.length === path.length);
  }

  // outcome says what pointing at cell i does: it makes a click, or leaves a path picked.
  #outcome(i) {
    if (i === null) return { path: [] };
    const path = [...this.#path, i], onward = this.#from(path);
    if (onward.length === 1 && onward[0].cells.length === path.length) return onward[0];
    if (onward.length > 0) return { path };
    if (i !== this.#path.at(-1)) return { path: this.#from([i]).length > 0 ? [i] : [] };
    const ending = this.#ending(this.#path);
    return ending.length === 1 ? ending[0] : { path: [] };
  }

  activate(i) {
    const { click, path } = this.#outcome(i);
    if (click) return this.play(spelling(click));
    keepingFocus([byId("board"), byId("choices")], () => this.#pick(path));
    if (this.#ending(path).length > 1) byId("choices").querySelector(".move").focus();
  }

  aim(i) {
    const { click } = this.#outcome(i);
    this.#preview(click ?? (i !== null && { cells: [i] }));
  }

  describe(i) {
    const { click, path } = this.#outcome(i);
    if (!click) return `${this.board.nameOf(i)}: ${path.length > 0 ? "pick" : "drop"}`;
    const { label = click.move, hint } = this.moves.get(click.move) ?? {};
    return `${label} ${hint?.detail ?? ""}`;
  }

  // button returns a button for a move, which shows on the board what it would change.
  button(move, click = this.routes.find((route) => spelling(route.click) === move)?.click) {
    const show = () => this.#preview(click), hide = () => this.#preview(null);
    return moveButton(this.moves.get(move) ?? { move }, {
      onclick: () => this.play(click ? spelling(click) : move), onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide,
    });
  }

  // With nothing else to show, it shows the move that the picked cells make by themselves.
  #preview(aimed) {
    const click = aimed || this.#ending(this.#path)[0]?.click;
    this.board.flag("changing", click?.changes ?? click?.cells ?? []);
  }

  #pick(path) {
    this.#path = path;
    const open = this.#from(path);
    const partners = path.length > 0 ? open.flatMap(({ cells }) => cells.slice(path.length, path.length + 1)) : [];
    this.board.flag("picked", path);
    this.board.flag("partner", partners);
    this.board.offer([...this.routes.map(({ cells }) => cells[0]), ...partners, ...path.slice(-1)]);
    this.#preview(null);
    this.#drawMarks(open);
    replace(byId("choices"), path.length > 0 ? this.#choices(open, partners) : this.spare.map((move) => this.button(move)));
  }

  #choices(open, partners) {
    const ending = this.#ending(this.#path);
    const { again = () => "end the move here", ordered } = this.board.style;
    const ways = [ending.length === 1 && `Pick it again to ${again(ending[0].click)}`, ending.length > 1 && "Choose one",
      partners.length > 0 && "Pick a shaded cell"].filter(Boolean);
    return [
      html("span", { class: "muted" }, ways.map((way, n) => (n > 0 ? `, or ${way.toLowerCase()}` : way)), "."),
      (ordered ? ending : open).map(({ click }) => this.button(click.move, click)),
      html("button", { id: "drop", onclick: () => this.activate(null) }, "Cancel"),
    ];
  }

  // placeOf returns where a route's mark goes, if it is shown yet: on a cell, or between two.
  #placeOf({ click, cells }) {
    const picked = this.#path.length, { style, drawing } = this.board;
    if (picked > 0) return [cells[picked] ?? cells.at(-1)];
    if (cells.length === 1) return style.falling ? click.changes : cells;
    const [a, b] = cells.map((i) => drawing.cells[i]);
    return style.between?.(a, b) ? cells : null;
  }

  // Where several moves go on through a place, it has the best one's mark, and dots to say so.
  #drawMarks(open) {
    const places = new Map();
    for (const route of open) {
      const place = this.#placeOf(route), hint = this.moves.get(route.click.move)?.hint;
      if (place && hint) places.set(place.join(), [...places.get(place.join()) ?? [], { place, hint, click: route.click }]);
    }
    replace(this.board.badges, [...places.values()].map((marks) => {
      const [{ place, hint, click }] = marks.sort((a, b) => a.hint.rank - b.hint.rank);
      const boxes = place.map((i) => this.board.boxes[i]), centre = bounds(boxes);
      const { x, y, scale } = this.board.style.badge(boxes, this.board.drawing.cells[place[0]]);
      const label = markText(hint, marks.some((mark) => mark.click.move !== click.move), scale);
      const width = Math.min(64, 58 / scale);
      // A mark between two cells is on neither, so it takes the click itself.
      const own = place.length > 1 && {
        "data-move": spelling(click), onclick: () => this.play(spelling(click)),
        onpointerenter: () => this.#preview(click), onpointerleave: () => this.#preview(null),
      };
      return svg("g", {
        class: `badge ${hint.result} ${hint.best ? "best" : ""}`, "data-at": place.join(),
        transform: `translate(${centre.x + x} ${centre.y + y}) scale(${scale})`, ...own,
      }, rect(Math.min(width, 15 + 8 * label.length), 22, 11, ""), fitted(label, 14, width - 9, ""));
    }));
  }
}
