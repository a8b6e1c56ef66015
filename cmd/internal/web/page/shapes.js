// The shapes and measures that boards are made of.

import { svg } from "./dom.js";

export const unit = 60;

// narrow reports whether the page is at a phone's width.
export const narrow = () => innerWidth < 560;

export const grid = (cells) => cells.map((c) => ({ x: c.col * unit, y: c.row * unit, w: unit, h: unit }));

export const rect = (w, h, rx, kind, x = 0, y = 0) =>
  svg("rect", { x: x - w / 2, y: y - h / 2, width: w, height: h, rx, class: kind });

export const circle = (r, kind) => svg("circle", { r, class: kind });

export const text = (content, size, kind, x = 0, y = 0) =>
  svg("text", { x, y, dy: ".35em", "font-size": size, class: kind }, content);

// fitted is text that shrinks, and is at last cut short, to stay within a width.
export function fitted(content, size, width, kind, x = 0, y = 0) {
  const letters = [...content];
  const most = Math.max(2, Math.floor(width / (0.3 * size)));
  const shown = letters.length > most ? [...letters.slice(0, most - 1), "…"] : letters;
  return text(shown.join(""), Math.min(size, width / (0.6 * Math.max(1, shown.length))), kind, x, y);
}

export function bounds(boxes) {
  const least = (edge) => boxes.reduce((m, b) => Math.min(m, edge(b)), Infinity);
  const left = least((b) => b.x - b.w / 2), right = -least((b) => -b.x - b.w / 2);
  const top = least((b) => b.y - b.h / 2), bottom = -least((b) => -b.y - b.h / 2);
  return { left, top, x: (left + right) / 2, y: (top + bottom) / 2, w: right - left, h: bottom - top };
}

export const tray = (pad, kind) => (_, boxes) => {
  const all = bounds(boxes);
  return rect(all.w + 2 * pad, all.h + 2 * pad, 8 + pad / 2, kind, all.x, all.y);
};
