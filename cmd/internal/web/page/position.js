// Showing one position: the verdict, the players, the board and the moves.

import { Board, canDraw } from "./board.js";
import { byId, html, replace, say } from "./dom.js";
import { count } from "./format.js";
import { hintsOf, moveButton } from "./hints.js";
import { explanation } from "./why.js";

let board = null;
// The part that the keyboard was in. Its contents are replaced at every move,
// and may have nothing to focus while the opponent thinks.
let keyboardIn = null;

addEventListener("focusin", (event) => {
  keyboardIn = event.target.closest("#board, #choices") ? "board" : event.target.closest("#moves") ? "moves" : null;
});

export function showPosition({ answer, drawing, explanation: working, notice }, { moves, made, side, hints: hinted, waiting, play }) {
  const hints = hinted && !waiting ? hintsOf(answer) : new Map();
  const over = answer.moves.length === 0;
  replace(byId("choices"));
  board = canDraw(drawing) ? new Board(drawing, { hints, play, live: !waiting, before: made > 0 ? board : null }) : null;
  replace(byId("board"), board?.element ?? html("p", { class: "plain" }, html("bdi", {}, answer.position)));

  replace(byId("verdict"), verdict(answer, over, hinted));
  replace(byId("players"), [1, 2].map((player) => chip(player, answer, side, over)));
  const clickable = new Set(drawing?.clicks?.map((click) => click.move));
  const offBoard = board && answer.moves.some((move) => !clickable.has(move.move));
  say("notice", notice || (offBoard && "Not every move can be made on the board; the list has the others."));
  replace(byId("explanation"), hinted || over ? explanation(working) : html("p", { class: "muted" }, "Turn the hints on to see the working."));
  say("history", made > 0 && `Played: ${moves.slice(0, made).join("  ·  ")}`);

  // Without hints, even the order must not give the best move away.
  const names = answer.moves.map((move) => move.move);
  if (hints.size === 0) names.sort(new Intl.Collator("en", { numeric: true }).compare);
  const buttons = names.map((name) => board?.button(name) ?? moveButton(name, hints.get(name), { onclick: () => play(name) }));
  buttons.forEach((button, i) => Object.assign(button, { disabled: waiting, tabIndex: i === 0 ? 0 : -1 }));
  replace(byId("moves"), over ? html("p", { class: "muted" }, "No move is left.") : buttons);
  byId("moves").classList.toggle("bare", hints.size === 0 && !hinted && !over);
  byId("moves").scrollTop = 0;
  byId("move-count").textContent = over ? "" : answer.moves_truncated ? `the best ${names.length}` : names.length;

  if (keyboardIn === "board") board?.focus();
  if (keyboardIn === "moves") buttons[0]?.focus({ preventScroll: true });
}

function verdict(answer, over, hinted) {
  const { to_move: mover, result, final_margin: margin, remoteness, outcome, grundy, distance } = answer;
  if (!over && !hinted) return html("strong", {}, `Player ${mover} to move`);
  const winner = result === "win" ? mover : 3 - mover;
  const by = margin ? ` by ${Math.abs(margin)}` : "";
  if (over) return html("strong", {}, result === "draw" ? "Game over: a draw" : `Game over: player ${winner} wins${by}`);
  const length = remoteness ? ` in ${count(remoteness, "move")}` : "";
  const facts = [
    `Player ${mover} to move`,
    outcome && `${outcome}-position`,
    grundy !== null && `Grundy value *${grundy}`,
    distance !== null && `at most ${count(distance, "move")} left`,
  ];
  return [
    html("strong", {}, result === "draw" ? "Best play draws" : `Player ${winner} can win${by}${length}`),
    html("span", { class: "muted" }, facts.filter(Boolean).join(" · ")),
  ];
}

function chip(player, answer, side, over) {
  const name = side === 0 ? `Player ${player}` : `${player} · ${side === player ? "You" : "Computer"}`;
  return html("span", { class: `player owner${player} ${!over && answer.to_move === player ? "active" : ""}` },
    html("i", { "aria-hidden": "true" }), name, answer.points && html("b", {}, answer.points[player - 1]));
}

// The list is one stop for the Tab key, however long; the arrows move within it.
byId("moves").onkeydown = (event) => {
  const { previousElementSibling: before, nextElementSibling: after } = event.target;
  const next = { ArrowUp: before, ArrowLeft: before, ArrowDown: after, ArrowRight: after }[event.key];
  if (!next) return;
  event.preventDefault();
  [event.target.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
};
