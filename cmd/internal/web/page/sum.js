// The sum builder. A term is "TABLE:POSITION" or a nimber such as "*5".

import { get, query } from "./api.js";
import { byId, html, replace, showError } from "./dom.js";
import { signs } from "./hints.js";
import { explanation } from "./why.js";

// The terms outlast the page, so that a game can add to them.
let terms = [], tables = [], ticket = 0;

const address = (list) => `#sum${list.length ? "&" : ""}${query({ term: list })}`;

const quoted = (text, special) => (special.test(text) ? `"${text}"` : text);

const spell = (table, position) =>
  (table && table !== "*" ? `${quoted(table, /[\s+]/)}:${quoted(position, /[+:*]/)}` : `*${position.replace(/^\*/, "")}`);

export function addTerm(table, position) {
  location.hash = address([...terms, spell(table, position)]);
}

export async function open(link) {
  const mine = ++ticket;
  terms = link.getAll("term");
  byId("to-sum").href = address(terms);
  const [library, sum] = await Promise.all([
    get("library"),
    terms.length > 0 && get("sum", { term: terms }).catch((error) => error),
  ]);
  if (mine !== ticket) return;
  tables = library.tables.filter((t) => t.values.includes("grundy"));
  offerTables();
  // One term of a link may hold several, and a move must replace just one.
  if (sum.terms) terms = sum.terms.map((term) => spell(term.table, term.position));
  // A faulty term is still listed, so that it can be removed.
  render(sum instanceof Error ? null : sum);
  if (sum instanceof Error) throw sum;
}

export function close() {
  ticket++;
}

function offerTables() {
  const select = byId("term-table"), chosen = select.value;
  replace(select, tables.map((t) => html("option", { value: t.table }, t.table.replace(/\.tb$/, ""))),
    html("option", { value: "*" }, "a nimber"));
  if ([...select.options].some((option) => option.value === chosen)) select.value = chosen;
  suggest();
}

function suggest() {
  byId("term-position").placeholder = tables.find((t) => t.table === byId("term-table").value)?.start ?? "5";
}

function render(sum) {
  replace(byId("sum-verdict"), sum
    ? [
      html("strong", {}, `The player to move ${sum.outcome === "N" ? "wins" : "loses"}`),
      html("span", { class: "muted" }, [`${sum.outcome}-position · Grundy value *${sum.grundy}.`, ...sum.notes ?? []].join(" ")),
    ]
    : html("span", { class: "muted" }, "Add positions from any tables that hold Grundy values, to play them side by side."));
  replace(byId("terms"), terms.map((term, i) => termRow(term, i, sum && sum.terms[i])));
  replace(byId("sum-moves"), sum && sum.moves.length > 0
    ? sum.moves.map((move) => moveRow(move, sum.terms[move.term - 1]))
    : html("p", { class: "muted" }, sum ? "None: every move loses." : "None yet."),
  sum && sum.moves_truncated && html("p", { class: "muted" }, "There are more."));
  byId("sum-why").hidden = !sum;
  replace(byId("sum-explanation"), sum && explanation(sum.explanation));
}

const termRow = (term, i, known) => html("li", {},
  html("span", { class: "muted" }, i + 1),
  html("span", { class: "term" }, known?.table
    ? [html("a", { href: `#${query({ table: known.table, position: known.position })}` }, html("bdi", {}, known.position)), " ", html("small", {}, known.table)]
    : html("bdi", {}, term)),
  known && html("b", {}, `*${known.grundy}`),
  html("button", { "aria-label": `Remove term ${i + 1}`, onclick: () => (location.hash = address(terms.filter((_, j) => j !== i))) }, "Remove"));

const moveRow = (move, from) => html("button", {
  class: "move win",
  onclick: () => (location.hash = address(terms.map((term, j) => (j === move.term - 1 ? spell(from.table, move.to) : term)))),
},
html("span", { class: "sign", "aria-hidden": "true" }, signs.win),
html("bdi", { class: "name" }, `${from.position} → ${move.to}`),
html("span", { class: "outcome" }, `term ${move.term}`));

byId("term-table").onchange = suggest;
byId("term-form").onsubmit = async (event) => {
  event.preventDefault();
  const input = byId("term-position");
  const [table, position] = [byId("term-table").value, input.value.trim() || input.placeholder];
  try {
    await get("sum", { term: spell(table, position), limit: 1 });
    input.value = "";
    addTerm(table, position);
  } catch (error) {
    showError(error);
  }
};
