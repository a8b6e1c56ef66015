// The styles in which pieces are moved and placed. Beyond the members in styles.js:
//
//   ordered          a move's cells are picked in order
//   players          what the players are called
//   onTop            the player who is drawn at the top, and for whom the board turns round
//   mates            a win is a mate, and its length is counted in the winner's moves
//   unscored         only the margin is known, so the players have no points to show
//   piece(cell)      a piece by itself, and pieceName(cell) its name, for setting up
//   holds(cell)      whether a piece can stand there

import { svg } from "./dom.js";
import { bounds, circle, fitted, rect, text, tray, unit } from "./shapes.js";

const path = (d, kind) => svg("path", { d, class: kind });

const chequers = ({ cells }, boxes) => cells.map((c, i) => rect(unit, unit, 0, (c.row + c.col) % 2 ? "dark" : "light", boxes[i].x, boxes[i].y));

// A hint leaves a piece that can be taken in sight.
const badge = (_, c) => ({ x: 0, y: c.state === "piece" ? 15 : 0, scale: 1.25 });

// Each chessman's name, outline and inner lines.
const chessmen = {
  K: ["king", "M-13 23v-11c-13-9-9-24 2-20c3 1 6 3 9 5v-11h-5v-5h5v-5h4v5h5v5h-5v11c3-2 6-4 9-5c11-4 15 11 2 20v11z", "M-10 12h20M-10 18h20M0 0v9"],
  Q: ["queen", "M-14 23l1-11l-8-21a3 3 0 1 1 2 0l8 11l-1-18a3 3 0 1 1 2 0l6 17l3-20a3 3 0 1 1 2 0l3 20l6-17a3 3 0 1 1 2 0l-1 18l8-11a3 3 0 1 1 2 0l-8 21l1 11z", "M-10 12h20M-10 18h20"],
  R: ["rook", "M-17 23v-6h4l3-22l-5-4v-12h7v5h4v-5h8v5h4v-5h7v12l-5 4l3 22h4v6z", "M-8-6h16M-10 17h20"],
  B: ["bishop", "M-16 23v-6h10l-3-7c-7-8-2-18 7-26a4 4 0 1 1 4 0c9 8 14 18 7 26l-3 7h10v6z", "M0-7v10M-4-3h8M-6 10h12"],
  N: ["knight", "M-12 23c0-11 9-14 12-23c-4 4-8 2-11 8c-5 2-10-2-9-6c2-6 7-11 9-16v-8l6 4l4-5l2 6c14 2 18 18 17 40z", "M-9-8h1M6-11c6 5 7 16 7 28"],
  P: ["pawn", "M-13 23c0-9 6-12 8-19h-5v-5h6a8.5 8.5 0 1 1 8 0h6v5h-5c2 7 8 10 8 19z", ""],
};

export const chess = {
  ordered: true, players: ["White", "Black"], onTop: 2, mates: true, badge,
  under: chequers,
  piece: (c) => [path(chessmen[c.label][1], "man"), path(chessmen[c.label][2], "trim")],
  pieceName: (c) => chessmen[c.label][0],
  cell: (c) => c.state === "piece" && chess.piece(c),
};

export const checkers = {
  ordered: true, players: ["Black", "White"], onTop: 1, badge,
  under: chequers,
  piece: (c) => [circle(22, "man"), c.label ? path("M-11 8l-3-15l8 6l6-10l6 10l8-6l-3 15z", "crown") : circle(14, "trim")],
  pieceName: (c) => (c.label ? "king" : "man"),
  holds: (c) => Boolean(c.name),
  cell: (c) => [c.state === "piece" && checkers.piece(c), c.name && text(c.name, 11, "square-name", -29, -23)],
};

export const go = {
  players: ["Black", "White"], unscored: true,
  badge: () => ({ x: 0, y: 0, scale: 0.95 }),
  under(drawing, boxes) {
    const { x, y, w, h } = bounds(boxes), [across, down] = [w - unit, h - unit];
    const lines = new Set(boxes.flatMap((box) => [`M${x - across / 2} ${box.y}h${across}`, `M${box.x} ${y - down / 2}v${down}`]));
    return [tray(3, "wood")(drawing, boxes), path([...lines].join(""), "rule")];
  },
  piece: () => circle(27, "man"),
  pieceName: () => "stone",
  // The ring shows on the stone that was played last.
  cell: (c) => (c.state === "piece" ? [go.piece(), circle(11, "trim")] : c.state === "banned" && [svg("title", {}, "ko"), rect(26, 26, 0, "ko")]),
};

export const grid = {
  ordered: true,
  cell: (c) => c.state !== "gone" && [rect(56, 56, 7, "square"), c.label && fitted(c.label, 36, 48, "letter")],
  badge: (_, c) => ({ x: 0, y: c.label ? 19 : 0, scale: 0.8 }),
};
