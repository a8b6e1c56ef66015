// How a move's worth is shown: a sign that needs no colour, and a value.

import { html } from "./dom.js";

export const signs = { win: "✓", draw: "=", loss: "✕" };

const signed = (n) => (n > 0 ? `+${n}` : n < 0 ? `−${-n}` : "0");

// worthOf spells the value by which a position adds to others, if it has one. Unless
// partisan, a nimber goes by its Grundy value even where it has a canonical form too.
export function worthOf({ grundy, infinite_grundy: infinite, canonical }, partisan = true) {
  return (partisan && canonical?.value) || (grundy != null ? `*${grundy}` : infinite ? `∞(${infinite})` : "");
}

// margin is the mover's points less the opponent's when the game ends.
function margin({ after }, mover) {
  const sofar = after.points[mover - 1] - after.points[2 - mover];
  return sofar + (after.to_move === mover ? after.score : -after.score);
}

// hintsOf returns a map from each move's name to its hint, best first. A hint's
// value is short enough for the board; its detail says all that is known. With
// mates, lengths are counted as in chess.
export function hintsOf(answer, mates) {
  // Where every move is best, saying so tells nothing.
  const choice = answer.moves.some((move) => !move.best);
  const hint = (move, rank) => {
    const { score, remoteness } = move.after;
    const worth = score === null ? worthOf(move.after) : signed(margin(move, answer.to_move));
    const length = remoteness === null ? null : mates ? Math.ceil((remoteness + 1) / 2) : remoteness + 1;
    const outcome = mates && length ? { win: "mate", loss: "mated" }[move.result] : move.result;
    const verdict = length ? `${outcome} in ${length}` : outcome;
    return {
      rank, worth, verdict,
      result: move.result,
      best: choice && move.best,
      value: worth || (length ? `${mates ? "M" : "in "}${length}` : ""),
      detail: `${verdict} ${worth}`.trim(),
    };
  };
  return new Map(answer.moves.map((move, rank) => [move.move, hint(move, rank)]));
}

// moveButton is a button that plays a move. It shows the label, any note on what
// the move does, and the hint if there is one.
export function moveButton({ move, label = move, note, hint }, listeners) {
  return html("button", { class: `move ${hint?.result ?? ""} ${hint?.best ? "best" : ""}`, "data-move": move, ...listeners },
    hint && html("span", { class: "sign", "aria-hidden": "true" }, signs[hint.result]),
    html("span", { class: "what" },
      html("bdi", { class: "name" }, label),
      hint?.best && html("span", { class: "tag" }, "best"),
      note && html("small", {}, note)),
    hint && html("span", { class: "outcome" }, hint.verdict),
    hint?.worth && html("span", { class: "worth", title: hint.worth }, hint.worth));
}
