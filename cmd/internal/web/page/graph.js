// The style of a graph: vertices where the drawing puts them, and edges that keep clear.

import { svg } from "./dom.js";
import { circle, fitted, narrow, rect } from "./shapes.js";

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

export const graph = {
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
