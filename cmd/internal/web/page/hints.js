// How a move's worth is shown: a sign that needs no colour, and a value.

import { html } from "./dom.js";

export const signs = { win: "✓", draw: "=", loss: "✕" };

const signed = (n) => (n > 0 ? `+${n}` : n < 0 ? `−${-n}` : "0");

// margin is the mover's points less the opponent's when the game ends.
function margin({ after }, mover) {
  const sofar = after.points[mover - 1] - after.points[2 - mover];
  return sofar + (after.to_move === mover ? after.score : -after.score);
}

// hintsOf returns a map from each move's name to its hint, best first. A hint's
// value is short enough for the board; its detail says all that is known.
export function hintsOf(answer) {
  // Where every move is best, saying so tells nothing.
  const choice = answer.moves.some((move) => !move.best);
  const hint = (move, rank) => {
    const { grundy, score, remoteness } = move.after;
    const final = score === null ? "" : signed(margin(move, answer.to_move));
    const nimber = grundy === null ? "" : `*${grundy}`;
    const length = remoteness === null ? "" : `in ${remoteness + 1}`;
    return {
      rank,
      result: move.result,
      best: choice && move.best,
      value: final || nimber || length,
      verdict: [move.result, length].join(" ").trim(),
      worth: final || nimber,
      detail: [move.result, length, final || nimber].filter(Boolean).join(" "),
    };
  };
  return new Map(answer.moves.map((move, rank) => [move.move, hint(move, rank)]));
}

// moveButton is a button that plays a move, with its hint if there is one.
export function moveButton(name, hint, listeners) {
  return html("button", { class: `move ${hint?.result ?? ""} ${hint?.best ? "best" : ""}`, "data-move": name, ...listeners },
    hint && html("span", { class: "sign", "aria-hidden": "true" }, signs[hint.result]),
    html("bdi", { class: "name" }, name),
    hint && [
      hint.best && html("span", { class: "tag" }, "best"),
      html("span", { class: "outcome" }, hint.verdict),
      hint.worth && html("span", { class: "worth" }, hint.worth),
    ]);
}
