// What is said of a whole table: its rules, statistics and plots.

import { request } from "./api.js";
import { byId, html, replace } from "./dom.js";
import { bytes, number, percent } from "./format.js";
import { query } from "./link.js";
import { narrow } from "./shapes.js";

const plotNames = { values: "Values", distance: "Results by distance", remoteness: "Results by remoteness" };
const dark = matchMedia("(prefers-color-scheme: dark)");

// shown is the view whose table is on show, and kind the chosen plot.
let shown = null, kind = null;

export function showFacts(view) {
  if (shown?.info.digest === view.info.digest && shown.info.table === view.info.table) return;
  [shown, kind] = [view, view.plots[0]];
  byId("rules").hidden = view.about.length === 0;
  replace(byId("about"), view.about.map((paragraph) => html("p", {}, paragraph)));
  replace(byId("facts"), statistics(view.info), html("div", {},
    html("div", { id: "plot-kinds", class: "group" }, view.plots.length > 1 && view.plots.map((one) =>
      html("button", { "data-kind": one, onclick: () => { kind = one; showPlot(); } }, plotNames[one]))),
    html("div", { id: "plot" })));
  showPlot();
}

function statistics(info) {
  const share = (n) => `${number(n)} (${percent(n, info.positions)})`;
  const rows = [
    ...Object.entries(info.params ?? {}).map(([name, value]) => [`--${name}`, value]),
    ["Positions", number(info.positions)],
    ["Results", info.values.includes("score") ? "by the stored score" : "for the player to move"],
    ["Wins", share(info.counts.win)],
    info.counts.draw > 0 && ["Draws", share(info.counts.draw)],
    ["Losses", share(info.counts.loss)],
    info.period && ["Period", `${number(info.period.period)} from heap ${number(info.period.preperiod)}`],
    info.largest && ["Largest value", `*${info.largest.grundy} at ${info.largest.position}`],
    info.quotient && ["Misère quotient", `order ${number(info.quotient.order)}, with ${number(info.quotient.p_portion)} P`],
    ["Values", info.values.join(", ")],
    ["File", bytes(info.bytes)],
    ["Digest", html("code", { title: info.digest }, info.digest.slice(0, 16))],
  ];
  return html("dl", {}, rows.filter(Boolean).map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));
}

// A plot may read the whole table, so it is asked for only once it can be seen.
function showPlot() {
  if (!shown || !byId("statistics").open) return;
  const note = (text) => html("p", { class: "muted" }, text);
  if (!kind) return replace(byId("plot"), note("This table holds no distances, so it has no plot."));
  for (const button of byId("plot-kinds").children) button.setAttribute("aria-pressed", button.dataset.kind === kind);
  const src = `api/plot?${query({ table: shown.info.table, kind, theme: dark.matches && "dark", narrow: narrow(), seen: shown.seen })}`;
  const waiting = note("Plotting…");
  const image = html("img", {
    src, alt: `${plotNames[kind]} of ${shown.info.table}`,
    onload() {
      image.style.setProperty("--least", `${0.58 * image.naturalWidth}px`);
      waiting.replaceWith(html("a", { href: src, target: "_blank", title: "Open the plot by itself" }, image));
    },
    // An image does not tell why it failed; asking again does.
    onerror: () => request(src).catch((error) => (waiting.textContent = error.message)),
  });
  replace(byId("plot"), waiting);
}

byId("statistics").ontoggle = showPlot;
dark.onchange = showPlot;
