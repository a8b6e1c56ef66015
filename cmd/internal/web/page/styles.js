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
//   falling                  a move's hint is where the piece lands, not where one points
//   scattered                the cells do not lie in rows
//   standing                 a board that shrinks keeps its bottom edge, not its top
//   margin                   room around the cells
//
// pieces.js has the styles in which pieces are moved and placed.

import { svg } from "./dom.js";
import { checkers, chess, go, grid } from "./pieces.js";
import { bounds, circle, fitted, rect, text, tray, unit } from "./shapes.js";

const narrow = () => innerWidth < 560;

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

// A graph is spread until its nearest vertices stand clear of each other, within reason.
function spread(cells) {
  let nearest = 1;
  for (const [i, a] of cells.entries()) {
    for (const b of cells.slice(0, i)) {
      nearest = Math.min(nearest, Math.hypot((a.x ?? 0) - (b.x ?? 0), (a.y ?? 0) - (b.y ?? 0)));
    }
  }
  return Math.min(Math.max((cells.some(captioned) ? 120 : 88) / nearest, narrow() ? 260 : 380), 520 + 22 * cells.length);
}

const captioned = (c) => [...c.label ?? ""].length > 3;

// caption puts a long label under its vertex, broken at the space nearest its middle.
function caption(label) {
  const offCentre = (i) => Math.abs(i - label.length / 2);
  const [at] = [...label.matchAll(/ /g)].map((space) => space.index).sort((a, b) => offCentre(a) - offCentre(b));
  const parts = label.length > 9 && at ? [label.slice(0, at), label.slice(at + 1)] : [label];
  return parts.map((part, i) => fitted(part, 18, 116, "caption", 0, 37 + 18 * i));
}

// course is an edge's path: straight, unless it would seem to touch a third vertex.
function course(a, b, boxes) {
  const [dx, dy] = [b.x - a.x, b.y - a.y], length = Math.hypot(dx, dy) || 1;
  const blocked = boxes.some((c) => {
    const along = ((c.x - a.x) * dx + (c.y - a.y) * dy) / length, aside = ((c.x - a.x) * dy - (c.y - a.y) * dx) / length;
    return along > 24 && along < length - 24 && Math.abs(aside) < 16;
  });
  const bow = blocked ? (48 + length / 7) / length : 0;
  return `M${a.x} ${a.y}Q${(a.x + b.x) / 2 + bow * dy} ${(a.y + b.y) / 2 - bow * dx} ${b.x} ${b.y}`;
}

const graph = {
  scattered: true,
  margin: 38,
  layout(cells) {
    const scale = spread(cells);
    return cells.map((c) => ({ x: (c.x ?? 0) * scale, y: (c.y ?? 0) * scale, w: 56, h: 56 }));
  },
  under: ({ cells, edges = [] }, boxes) => edges.map(([a, b]) => svg("path", {
    d: course(boxes[a], boxes[b], boxes),
    "stroke-width": Math.min(2.2, Math.max(0.6, 4.5 * cells.length / edges.length)),
    class: cells[a].state === "gone" || cells[b].state === "gone" ? "edge faded" : "edge",
  })),
  cell: (c) => [
    c.owner === 2 ? rect(46, 46, 9, "vertex") : circle(24, "vertex"),
    captioned(c) ? caption(c.label) : fitted(c.label ?? "", 21, 38, "inside"),
  ],
  badge: (_, c) => (captioned(c) ? { x: 0, y: 0, scale: 1.05 } : { x: 20, y: -27, scale: 1 }),
};

export const styles = { chocolate, tokens, numbers, marks, discs, dominoes, lines, graph, chess, checkers, go, grid };
