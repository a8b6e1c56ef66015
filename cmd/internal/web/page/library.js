// The library: a card for each game, with a link for each of its tables.

import { get, query } from "./api.js";
import { byId, html, replace } from "./dom.js";
import { bytes, count } from "./format.js";

let library = null;

export async function open() {
  library = await get("library");
  render();
}

function render() {
  if (!library) return;
  const wanted = byId("filter").value.trim().toLowerCase();
  const shown = library.tables.filter((t) => `${t.game} ${t.table}`.toLowerCase().includes(wanted));
  const order = new Intl.Collator("en", { numeric: true }).compare;
  shown.sort((a, b) => order(a.game, b.game) || order(a.table, b.table));
  const games = [...new Set(shown.map((t) => t.game))];
  replace(byId("shelf"),
    games.map((game) => card(game, shown.filter((t) => t.game === game))),
    games.length === 0 && html("p", { class: "card" }, library.tables.length > 0
      ? "No table matches."
      : ["The library is empty. Run ", html("code", {}, "tablegen batch"), " for a starter set, and reload."]),
    library.failures.length > 0 && html("div", { class: "card" },
      html("h2", {}, "Files that cannot be read"),
      library.failures.map((failure) => html("p", { class: "error" }, failure))));
}

const card = (game, tables) => html("div", { class: "card" },
  html("h2", {}, game),
  html("p", { class: "muted" }, tables[0].summary),
  html("ul", {}, tables.map((t) => html("li", {},
    html("a", { href: `#${query({ table: t.table })}` },
      html("bdi", {}, t.table.replace(/\.tb$/, "")),
      html("small", {}, `${count(t.positions, "position")} · ${bytes(t.bytes)}`))))));

byId("filter").oninput = render;
