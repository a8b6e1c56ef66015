// One renderer for each style of drawing (see games/drawing.go). A renderer is
// looks alone. Its members, all but cell and badge optional:
//
//   layout(cells, drawing)   each cell's box: centre x and y, size w and h
//   under(drawing, boxes)    shapes behind the cells
//   cell(cell, box)          a cell's shapes, around (0, 0)
//   over(drawing, boxes)     shapes in front of the cells
//   badge(boxes, cell)       a hint's offset from the centre of its cells, and its scale
//   between(a, b)            whether a move from cell a to cell b has its hint between them
//   moved(before, drawing)   the cells that a move changed, where its click cannot say
//   again(click)             what picking a cell again does, in words
//   falling                  a move's hint is where the piece lands, not where one points
//   scattered                the cells do not lie in rows
//   standing                 a board that shrinks keeps its bottom edge, not its top
//   margin                   room around the cells
//
// pieces.js has the styles in which pieces are moved and placed, and graph.js the graph.

import { svg } from "./dom.js";
import { graph } from "./graph.js";
import { checkers, chess, go, grid } from "./pieces.js";
import { bounds, circle, fitted, narrow, rect, text, tray, unit } from "./shapes.js";

const skull = () => svg("path", {
  class: "skull",
  transform: "translate(-0.5 -3) scale(0.92)",
  d: "M0-15c-9 0-14 6-14 13 0 4 2 7 6 9v7h4v-4h2v4h4v-4h2v4h4v-7c4-2 6-5 6-9 0-7-5-13-14-13z" +
    "M-9.5-2a3.7 3.7 0 1 0 7.4 0a3.7 3.7 0 1 0-7.4 0zM2.1-2a3.7 3.7 0 1 0 7.4 0a3.7 3.7 0 1 0-7.4 0z",
});

const chocolate = {
  standing: true,
  under: tray(6, "foil"),
  cell: (c) => c.state === "gone"
    ? circle(2.5, "crumb")
    : [rect(58, 58, 5, "slab"), rect(46, 46, 5, "shade", 1, 1.5), rect(46, 46, 5, "top", -0.5, -0.5), c.state === "poison" && skull()],
  badge: (_, c) => (c.state === "poison" ? { x: 0, y: 18, scale: 0.6 } : { x: 0, y: 0, scale: 0.92 }),
};

const tokens = {
  margin: 26,
  // A long heap folds, so that its tokens stay large enough to hit and its hints to read.
  layout(cells, { clicks = [] }) {
    const across = narrow() ? 6 : 16;
    const pitch = clicks.some(({ cells: [a, b] }) => b && tokens.between(cells[a], cells[b])) ? 86 : unit;
    const folds = [];
    for (const c of cells) folds[c.row] = Math.max(folds[c.row] ?? 0, Math.floor(c.col / across) + 1);
    const gap = folds.some((n) => n > 1) ? 26 : 8;
    const tops = [0];
    for (const n of folds) tops.push(tops.at(-1) + (n ?? 1) * pitch + gap);
    return cells.map((c) => {
      const w = Math.max(unit, 26 + 17 * (c.label?.length ?? 0));
      return { x: (c.col % across) * unit + (w - unit) / 2, y: tops[c.row] + Math.floor(c.col / across) * pitch, w, h: unit };
    });
  },
  cell(c, box) {
    if (c.state !== "piece") return circle(2.5, "crumb");
    if (c.label) return [rect(box.w - 8, 50, 25, "token"), text(c.label, 24, "on-token")];
    return [circle(26, "token"), circle(20.5, "rim")];
  },
  again: ({ cells, changes = cells }) => (changes.length > 1 ? "take the pale ones" : "take just this one"),
  between: (a, b) => a.row === b.row && a.col + 1 === b.col,
  badge([a, b]) {
    if (!b) return { x: 0, y: 0, scale: 1 };
    // It hangs under the gap after the first token, which at a fold is the end of the line.
    return { x: (a.x - b.x + unit) / 2, y: (a.y - b.y) / 2 + 38, scale: 1 };
  },
  // The heaps that are new lie between those that the two positions start and end with.
  moved({ row_labels: was = [] }, { row_labels: now = [], cells }) {
    const same = (most, at) => [...Array(most).keys(), most].find((i) => i === most || was.at(at(i)) !== now.at(at(i)));
    const shared = Math.min(was.length, now.length);
    const first = same(shared, (i) => i), last = now.length - same(shared - first, (i) => -1 - i);
    return [...cells.keys()].filter((i) => cells[i].row >= first && cells[i].row < last);
  },
};

const numbers = {
  // Tiles say what they are, so on a phone a row of ten can fold into two of five.
  layout(cells) {
    const cols = cells.reduce((most, c) => Math.max(most, c.col + 1), 1);
    const across = narrow() && cols > 6 ? Math.ceil(cols / 2) : cols;
    return cells.map((c) => {
      const place = c.row * cols + c.col;
      return { x: (place % across) * 70, y: Math.floor(place / across) * 70, w: 70, h: 70 };
    });
  },
  cell: (c) => [rect(62, 62, 10, "tile"), fitted(c.label ?? "", 27, 52, "number")],
  badge: () => ({ x: 0, y: 18, scale: 0.85 }),
};

const mark = (owner, r) => owner === 2
  ? circle(r, "mark")
  : svg("path", { class: "mark", d: `M${-r} ${-r}L${r} ${r}M${-r} ${r}L${r} ${-r}` });

const marks = {
  cell: (c) => [rect(56, 56, 7, "square"), c.state === "piece" && mark(c.owner, c.owner === 2 ? 16 : 14)],
  badge: () => ({ x: 0, y: 0, scale: 0.75 }),
};

const discs = {
  falling: true,
  under: tray(7, "frame"),
  cell: (c) => (c.state === "piece" ? [circle(25, "disc"), mark(c.owner, c.owner === 2 ? 10 : 8.5)] : circle(25, "hole")),
  badge: () => ({ x: 0, y: 0, scale: 0.85 }),
};

const dominoes = {
  between: (a, b) => a.row + a.col < b.row + b.col,
  cell: (c) => [rect(57, 57, 6, "square"), c.state === "piece" && rect(48, 48, 9, "domino")],
  over: ({ cells, edges = [] }, boxes) => edges.map(([a, b]) => {
    const both = bounds([boxes[a], boxes[b]]);
    return svg("g", { class: `owner${cells[a].owner ?? 0}` },
      rect(both.w - 12, both.h - 12, 9, "domino", both.x, both.y),
      [a, b].map((i) => svg("circle", { cx: boxes[i].x, cy: boxes[i].y, r: 5, class: "pip" })));
  }),
  badge: () => ({ x: 0, y: 0, scale: 0.62 }),
};

const lines = {
  layout: (cells) => cells.map((c) => ({ x: c.col * 52, y: c.row * 52, w: c.col % 2 ? 76 : 28, h: c.row % 2 ? 76 : 28 })),
  cell(c, box) {
    if (c.state === "dot") return null;
    if (c.row % 2 && c.col % 2) return c.state === "piece" && [rect(88, 88, 6, "box"), c.owner && text(c.owner, 34, "boxed")];
    const [x, y] = box.w > box.h ? [52, 0] : [0, 52];
    return svg("line", { x1: -x, y1: -y, x2: x, y2: y, class: "stroke" });
  },
  over: ({ cells }, boxes) => cells.map((c, i) =>
    c.state === "dot" && svg("circle", { cx: boxes[i].x, cy: boxes[i].y, r: 8, class: "peg" })),
  badge: () => ({ x: 0, y: 0, scale: 0.85 }),
};

export const styles = { chocolate, tokens, numbers, marks, discs, dominoes, lines, graph, chess, checkers, go, grid };
