// The library: its tables by game, and a filter.

import { get } from "./api.js";
import { byId, html, replace } from "./dom.js";
import { byName, bytes, count, number, tableName } from "./format.js";
import { query } from "./link.js";

// A game lists this many tables, until it is asked for all.
const mostListed = 6;

let library = null;
const unfolded = new Set();

export async function open() {
  library = await get("library");
  render();
}

// holds says what tells a table from others of its game: its flags and its values.
const holds = (t) => [
  ...Object.entries(t.params).map(([name, value]) => (value === "true" ? `--${name}` : `--${name} ${value}`)),
  [...t.values, t.quotient && "misère quotient"].filter(Boolean).join(", "),
];

// Accents and case do not count.
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function render() {
  if (!library) return;
  const words = folded(byId("filter").value).split(/\s+/);
  const shown = library.tables.filter((t) => {
    const text = folded([t.title, t.game, t.table, t.kind, ...holds(t)].join(" "));
    return words.every((word) => text.includes(word));
  });
  shown.sort((a, b) => byName(a.title, b.title) || byName(tableName(a.table), tableName(b.table)));
  const names = [...new Set(shown.map((t) => t.title))], all = library.tables.length;
  byId("table-count").textContent = (shown.length < all ? `${number(shown.length)} of ` : "") + count(all, "table");
  replace(byId("shelf"),
    names.map((name) => card(name, shown.filter((t) => t.title === name))),
    names.length === 0 && html("p", { class: "card" }, all > 0
      ? "No table matches."
      : ["The library is empty. Run ", html("code", {}, library.starter), " for a starter set, and reload."]),
    library.failures.length > 0 && html("div", { class: "card" },
      html("h2", {}, "Files that cannot be read"),
      library.failures.map((failure) => html("p", { class: "error" }, failure))));
}

function card(name, tables) {
  const listed = unfolded.has(name) ? tables : tables.slice(0, mostListed);
  const unfold = () => {
    unfolded.add(name);
    const whole = card(name, tables);
    element.replaceWith(whole);
    whole.querySelectorAll("a")[mostListed].focus();
  };
  const element = html("div", { class: "card" },
    html("h2", {}, html("bdi", {}, name)),
    html("p", { class: "muted" }, tables[0].summary),
    html("ul", {}, listed.map(row)),
    listed.length < tables.length && html("button", { class: "more", onclick: unfold }, `Show all ${number(tables.length)}`));
  return element;
}

const row = (t) => html("li", {}, html("a", { href: `#${query({ table: t.table })}` },
  html("bdi", {}, tableName(t.table)),
  html("small", {}, `${count(t.positions, "position")} · ${bytes(t.bytes)}`),
  html("small", { class: "holds" }, holds(t).map((text) => html("span", { title: text }, text)))));

byId("filter").oninput = render;
