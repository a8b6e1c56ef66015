// The page of sums: building one, and playing it. A term is "TABLE:POSITION", or a
// value written out, such as "*5".

import { get } from "./api.js";
import { byId, html, replace, say } from "./dom.js";
import { byName, tableName } from "./format.js";
import { moveButton, worthOf } from "./hints.js";
import { query } from "./link.js";
import { Match } from "./match.js";
import { listenToMoves, showMoves } from "./moves.js";
import { playerNames, showStatus, valueFacts } from "./status.js";
import { why } from "./why.js";

// Besides a table's position, a term can be a nimber or any value written out.
const written = new Map([
  ["*", { name: "a nimber", example: "5", spell: (text) => `*${text.replace(/^\*/, "")}` }],
  ["=", { name: "a value", example: "{2|-1}", spell: (text) => text }],
]);

// The terms outlast the page, so that a game can add to them.
let terms = [], tables = [];

const address = ({ terms: term, first }) => ["sum", query({ term, first: first === 2 && 2 })].filter(Boolean).join("&");

// A state has the terms that play began from, and the player who moved first.
const match = new Match(byId("sum"), "sum-", {
  look: async ({ terms: term, first, moves, made }, seen) => (term.length > 0 ? get("sum", { term, first, move: moves.slice(0, made), seen }) : null),
  turn: (sum) => ({
    mover: sum.to_move,
    best: sum.options[0]?.play,
    names: playerNames(sum.partisan),
    played: sum.played.map((move) => `${move.move} in ${move.term}`),
  }),
  address,
  render,
});

const quoted = (text, special) => (special.test(text) ? `"${text}"` : text);

const spell = (table, position) => (table ? `${quoted(table, /[\s+:*]/)}:${quoted(position, /[+:*]/)}` : position);

// addTerm goes to the sum with one more position. In a partisan game, whoever was to move still is.
export function addTerm({ table, position, canonical, to_move: mover }) {
  location.hash = address({ terms: [...terms, spell(table, position)], first: canonical && mover });
}

export async function open(link) {
  const [library] = await Promise.all([get("library"), match.open(link, { terms: link.getAll("term"), first: link.get("first") === "2" ? 2 : 1 })]);
  tables = library.tables.filter((t) => t.adds).sort((a, b) => byName(tableName(a.table), tableName(b.table)));
  const select = byId("term-table"), chosen = select.value;
  replace(select, tables.map((t) => html("option", { value: t.table }, tableName(t.table))),
    [...written].map(([value, { name }]) => html("option", { value }, name)));
  if ([...select.options].some((option) => option.value === chosen)) select.value = chosen;
  suggest();
}

export function close() {
  match.close();
}

function suggest() {
  const { value } = byId("term-table");
  byId("term-position").placeholder = written.get(value)?.example ?? tables.find((t) => t.table === value).start;
}

// rebuild starts play afresh from other terms, with the same player to move.
const rebuild = (list) => match.begin({ terms: list, first: match.view?.to_move ?? match.state.first });

function render() {
  const { view: sum, state, hints } = match;
  // One term of a link may hold several. A faulty one is still listed, so that it can be removed.
  terms = sum?.terms.map((term) => spell(term.table, term.position)) ?? state.terms;
  byId("to-sum").href = location.hash;
  if (sum) {
    const { partisan, to_move: mover, result, options } = sum;
    showStatus("sum-", match, { mover, result, names: playerNames(partisan), over: options.length === 0, facts: valueFacts(sum, partisan) });
  } else {
    replace(byId("sum-verdict"), html("span", { class: "muted" }, "Add positions from tables whose values add up, to play them side by side."));
    replace(byId("sum-players"));
  }
  say("sum-notice", [...sum?.notes ?? [], sum?.repeats && "This sum has stood before. Endless play is a draw."].filter(Boolean).join(" "));
  replace(byId("terms"), terms.map((term, i) => termRow(term, i, sum, hints)));
  showOptions(sum, hints && !match.waiting);
  byId("sum-swap").hidden = !sum?.partisan;
  byId("sum-why").hidden = !sum || !hints;
  replace(byId("sum-explanation"), sum && hints && why(sum));
}

function termRow(term, i, sum, hinted) {
  const known = sum?.terms[i];
  return html("li", { class: sum?.played.at(-1)?.term === i + 1 && "moved" },
    html("span", { class: "muted" }, i + 1),
    html("span", { class: "term" }, known?.table
      ? [html("a", { href: `#${query({ table: known.table, position: known.position })}` }, html("bdi", {}, known.position)), " ", html("small", {}, known.table)]
      : html("bdi", {}, term)),
    known && hinted && html("b", {}, worthOf(known, sum.partisan)),
    html("button", { "aria-label": `Remove term ${i + 1}`, onclick: () => rebuild(terms.filter((_, j) => j !== i)) }, "Remove"));
}

// wording labels a move with its term's change, or where that is long with its name.
function wording({ term, move, to }, from) {
  const change = `${from} → ${to}`, named = move !== to;
  if (change.length > 24) return { label: move, note: `term ${term}${named ? ` → ${to}` : ""}` };
  return { label: change, note: `term ${term}${named ? ` · ${move}` : ""}` };
}

function showOptions(sum, hinted) {
  const options = [...sum?.options ?? []];
  // Without hints, even the order must not give the best move away.
  if (!hinted) options.sort((a, b) => byName(a.play, b.play));
  const choice = options.some((option) => !option.best);
  showMoves(byId("sum-moves"), options.map((option) => moveButton({
    move: option.play,
    ...wording(option, sum.terms[option.term - 1].position),
    hint: hinted && { result: option.result, verdict: option.result, best: choice && option.best, worth: worthOf(option.leaves, sum.partisan) },
  }, { onclick: () => match.play(option.play) })), { disabled: match.waiting, bare: false });
  if (!sum) replace(byId("sum-moves"));
  byId("sum-move-count").textContent = options.length === 0 ? "" : sum.options_truncated ? `${options.length} of more` : options.length;
}

listenToMoves(byId("sum-moves"), match);
byId("sum-swap").onclick = () => match.begin({ terms, first: 3 - match.view.to_move });
byId("term-table").onchange = suggest;
byId("term-form").onsubmit = async (event) => {
  event.preventDefault();
  const input = byId("term-position"), typed = input.value, table = byId("term-table").value;
  const text = typed.trim() || input.placeholder;
  const added = await rebuild([...terms, written.get(table)?.spell(text) ?? spell(table, text)]);
  if (added && input.value === typed) input.value = "";
};
