// What a game and a sum both say of who stands how.

import { html } from "./dom.js";
import { worthOf } from "./hints.js";

export function playerChip(player, names, side, active, points) {
  const name = names[player - 1];
  return html("span", { class: `player owner${player} ${active ? "active" : ""}` }, html("i", { "aria-hidden": "true" }),
    side === 0 ? name : `${name.replace("Player ", "")} · ${side === player ? "You" : "Computer"}`, points);
}

// valueFacts lists a position's outcome class and its value.
export function valueFacts(values, partisan = true) {
  const canonical = partisan ? values.canonical : null;
  const outcome = canonical?.outcome ?? values.outcome, worth = worthOf(values, partisan);
  return [
    outcome && `${outcome}-position`,
    canonical ? `value ${worth} · temperature ${canonical.temperature} · mean ${canonical.mean}` : worth && `Grundy value ${worth}`,
  ].filter(Boolean);
}
