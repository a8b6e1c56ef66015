// Showing one position: the verdict, the players, the board and the moves.

import { styleOf } from "./board.js";
import { byId, html, replace, say } from "./dom.js";
import { byName, count } from "./format.js";
import { hintsOf, moveButton } from "./hints.js";
import { keepingFocus } from "./keys.js";
import { showMoves } from "./moves.js";
import { Picker, spelling } from "./picker.js";
import { playerNames, showStatus, valueFacts } from "./status.js";
import { why } from "./why.js";

// At most this many moves that have no click get a button under the board.
const mostSpare = 4;

// namesOf returns what the two players are called.
export const namesOf = ({ drawing, answer }) => styleOf(drawing)?.players ?? playerNames(answer.canonical);

// showPosition shows a match's view, and returns its board, if any. before is the board that it follows.
export function showPosition(match, before) {
  const { view, side, hints: hinted, waiting } = match, { answer, drawing } = view;
  const style = styleOf(drawing), over = answer.moves.length === 0;
  const hints = hinted && !waiting ? hintsOf(answer, style?.mates) : new Map();
  const moves = new Map(answer.moves.map((move) => [move.move, {
    move: move.move, label: move.san ?? move.move, note: note(move, answer, !style), hint: hints.get(move.move),
  }]));
  const clickable = new Set(drawing?.clicks?.map((click) => click.move));
  const spare = style ? [...moves.keys()].filter((move) => !clickable.has(move)) : [];
  const play = (move) => match.play(move);

  let picker = null;
  keepingFocus([byId("board"), byId("choices")], () => {
    replace(byId("choices"));
    if (style && drawing.cells.length > 0) {
      picker = new Picker(drawing, { moves, play, before, side, spare: spare.length > mostSpare ? [] : spare, live: !waiting, hinted: hints.size > 0 });
      picker.board.flag("moved", lastMove(view, match.state.moves[match.state.made - 1]));
    }
    replace(byId("board"), picker?.board.element ?? html("p", { class: "plain" }, html("bdi", {}, answer.position)));
  });

  showStatus("", match, statusOf(view));
  byId("players").className = drawing?.style ?? "";
  say("notice", view.notice || repetition(view) || (spare.length > mostSpare && "Not every move can be made on the board; the list has the others."));
  replace(byId("explanation"), hinted || over ? why(view) : html("p", { class: "muted" }, "Turn the hints on to see the working."));

  // Without hints, even the order must not give the best move away.
  const listed = [...moves.values()];
  if (hints.size === 0) listed.sort((a, b) => byName(a.label, b.label));
  showMoves(byId("moves"), listed.map((move) => picker?.button(move.move) ?? moveButton(move, { onclick: () => play(move.move) })),
    { disabled: waiting, bare: !hinted && listed.every((move) => !move.note) });
  byId("move-count").textContent = over ? "" : answer.moves_truncated ? `the best ${listed.length}` : listed.length;
  return picker?.board;
}

// note says what a move does, where neither its name nor a board shows it.
function note({ move, to, after }, { to_move: mover, points }, blind) {
  const gain = blind && points && after.points[mover - 1] - points[mover - 1];
  return [blind && to !== move && `→ ${to}`, gain && `scores ${gain}`, after.to_move === mover && "extra turn"].filter(Boolean).join(" · ") || null;
}

// lastMove returns the cells that the last move changed. It was spelt as sent.
function lastMove({ drawing, before, trail }, sent) {
  if (!before) return [];
  const { moved } = styleOf(drawing);
  if (moved) return moved(before, drawing);
  const click = before.clicks?.find((one) => spelling(one) === sent || one.move === trail?.at(-1).move);
  const changed = click?.changes ?? click?.cells ?? [];
  if (before.cells.length === drawing.cells.length) return changed;
  // On a board that has shrunk, a cell is known by its row's label.
  const place = ({ row_labels: rows }, { row, col }) => [rows?.[row], col].join();
  const places = new Set(changed.map((i) => place(before, before.cells[i])));
  return [...drawing.cells.keys()].filter((i) => places.has(place(drawing, drawing.cells[i])));
}

function repetition({ answer, trail = [] }) {
  const first = trail.findIndex((step) => step.position === answer.position && step.to_move === answer.to_move);
  if (first < 0 || first === trail.length - 1) return "";
  return `This position repeats the one ${first === 0 ? "at the start" : `after move ${first}`}. Endless play is a draw.`;
}

// score is a player's points. What the end is worth goes to the player whom it favours.
function score({ points, moves, score: end, to_move: mover }, player) {
  const bonus = moves.length > 0 ? 0 : Math.max(0, player === mover ? end : -end);
  return [html("b", {}, points[player - 1] + bonus), bonus > 0 && html("small", {}, `(${bonus} at the end)`)];
}
function statusOf(view) {
  const { answer } = view, style = styleOf(view.drawing);
  const { to_move: mover, result, final_margin: margin, remoteness, distance } = answer;
  const by = margin ? ` by ${Math.abs(margin)}` : "";
  return {
    mover, result, by, names: namesOf(view), over: answer.moves.length === 0,
    win: style?.mates ? `mates in ${Math.ceil(remoteness / 2)}` : `can win${by}${remoteness ? ` in ${count(remoteness, "move")}` : ""}`,
    facts: [...valueFacts(answer), distance !== null && `at most ${count(distance, "move")} left`],
    points: (player) => answer.points && !style?.unscored && score(answer, player),
  };
}
