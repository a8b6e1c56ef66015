// What a game and a sum both say of who stands how.

import { byId, html, replace } from "./dom.js";
import { worthOf } from "./hints.js";

export const playerNames = (partisan) => (partisan ? ["Left", "Right"] : ["Player 1", "Player 2"]);

// showStatus shows the verdict and the players, in the elements whose ids start with
// prefix. The result is the mover's. by is any margin and win the way of winning, in
// words; facts follow the verdict, and points(player) goes beside a name.
export function showStatus(prefix, { side, hints }, status) {
  const { names, mover, over, points } = status;
  replace(byId(`${prefix}verdict`), verdict(status, hints));
  replace(byId(`${prefix}players`), names.map((name, i) =>
    html("span", { class: `player owner${i + 1} ${!over && mover === i + 1 ? "active" : ""}` }, html("i", { "aria-hidden": "true" }),
      side === 0 ? name : `${name.replace("Player ", "")} · ${side === i + 1 ? "You" : "Computer"}`, points?.(i + 1))));
}

function verdict({ names, mover, result, over, facts, by = "", win = "can win" }, hinted) {
  const toMove = `${names[mover - 1]} to move`, winner = names[result === "win" ? mover - 1 : 2 - mover];
  if (over) return html("strong", {}, result === "draw" ? "Game over: a draw" : `Game over: ${winner.replace("Player", "player")} wins${by}`);
  if (!hinted) return html("strong", {}, toMove);
  return [
    html("strong", {}, result === "draw" ? "Best play draws" : `${winner} ${win}`),
    html("span", { class: "muted" }, [toMove, ...facts].filter(Boolean).join(" · ")),
  ];
}

// valueFacts lists a position's outcome class and its value.
export function valueFacts(values, partisan = true) {
  const canonical = partisan ? values.canonical : null;
  const outcome = canonical?.outcome ?? values.outcome, worth = worthOf(values, partisan);
  return [
    outcome && `${outcome}-position`,
    canonical ? `value ${worth} · temperature ${canonical.temperature} · mean ${canonical.mean}` : worth && `Grundy value ${worth}`,
  ];
}
