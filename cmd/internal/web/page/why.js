// An explanation: steps of a sentence, a table of figures and a conclusion.

import { html } from "./dom.js";
import { thermograph } from "./thermograph.js";

// why shows the working of a game's view or a sum's.
export const why = (view) => [view.explanation?.steps.map(stepOf), view.thermograph && thermograph(view.thermograph)];

const stepOf = (step) => html("div", { class: `step ${step.kind}` },
  html("p", {}, step.text),
  step.rows?.length > 0 && html("div", { class: "figures", tabindex: 0 }, html("table", {},
    html("thead", {}, html("tr", {}, (step.columns ?? []).map((name) => html("th", { scope: "col" }, name)))),
    html("tbody", {}, step.rows.map((row) => html("tr", {}, row.map((cell) => html("td", {}, cell))))))),
  step.truncated && html("p", { class: "muted" }, "Further rows are left out."),
  html("p", { class: "conclusion" }, step.conclusion));
