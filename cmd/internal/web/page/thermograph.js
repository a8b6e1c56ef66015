// A thermograph, drawn as in Winning Ways: the tax rises upwards, and values grow to the left.

import { html, svg } from "./dom.js";
import { text } from "./shapes.js";

const [width, height] = [230, 150];

// Numbers come as exact text, such as "-7/8".
const valueOf = (number) => number.split("/").map(Number).reduce((a, b) => a / b);

// spaced keeps those of the numbers, the first ones first, whose labels stay apart.
const spaced = (numbers, place, gap) =>
  numbers.reduce((kept, n) => (kept.every((k) => Math.abs(place(k) - place(n)) >= gap) ? [...kept, n] : kept), []);

export function thermograph({ Walls: walls, Temperature: temperature, Mean: mean }) {
  const corners = walls.flat(), values = corners.map((corner) => valueOf(corner.Value));
  const [low, high, top] = [Math.min(...values), Math.max(...values), Math.max(0, valueOf(temperature))];
  const x = (value) => width * (high > low ? (high - valueOf(value)) / (high - low) : 0.5);
  const y = (t) => height * (1 - (top > 0 ? 0.75 * valueOf(t) / top : 0));
  const foot = walls[0].at(-1).Temperature;
  const stops = spaced([walls[0][0].Value, walls[1][0].Value, mean, ...corners.map((corner) => corner.Value)], x, 42);
  const taxes = spaced([foot, ...corners.map((corner) => corner.Temperature)], y, 16);
  const line = (kind, d) => svg("path", { class: kind, d });
  return html("div", { class: "step" },
    html("p", {}, "The thermograph shows the stops when every move is taxed: Left's wall is on the left, and the tax rises upwards."),
    svg("svg", { class: "thermograph", viewBox: `-70 -8 ${width + 110} ${height + 36}`, role: "img", "aria-label": "The thermograph" },
      stops.map((value) => [line("guide", `M${x(value)} 0V${height}`), text(value, 13, "stop", x(value), height + 15)]),
      taxes.map((t) => [line("guide", `M-12 ${y(t)}H${width + 12}`), text(t, 13, "tax", -18, y(t))]),
      walls.map((wall, i) => line(`wall owner${i + 1}`, `M${wall.map((corner) => `${x(corner.Value)} ${y(corner.Temperature)}`).join("L")}`)),
      line("wall owner0", `M${x(mean)} ${y(foot)}V0`)),
    html("p", { class: "conclusion" }, `The temperature is ${temperature}, and the mast stands at the mean, ${mean}.`));
}
