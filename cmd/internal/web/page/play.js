// A game in progress: the line of moves, undo and redo, and the perfect opponent.

import { get, query } from "./api.js";
import { byId, showError } from "./dom.js";
import { showFacts } from "./facts.js";
import { showPosition } from "./position.js";
import { addTerm } from "./sum.js";

// The opponent waits this many milliseconds, so that its move can be followed.
const pause = 500;

// game is the table, the position that play began from, the moves since (of
// which the first `made` are on the board), the user's side (0 for both) and
// whether hints show. view is the server's account of where that leads.
let game = null, view = null;
// Each request takes a ticket; an answer to any but the latest is dropped.
let ticket = 0, timer = 0;

export async function open(link) {
  const moves = link.getAll("move");
  const side = ["1", "2"].includes(link.get("side")) ? Number(link.get("side")) : 0;
  game = { table: link.get("table"), position: link.get("position") ?? "", moves, made: moves.length, side, hints: link.get("hints") !== "off" };
  view = null;
  byId("game-name").textContent = game.table;
  byId("table-name").textContent = "";
  byId("position").value = game.position;
  byId("play").classList.add("blank");
  await change({});
  if (game && view?.example && !link.has("position") && moves.length === 0) await change({ position: view.example });
}

export function close() {
  ticket++;
  clearTimeout(timer);
  game = null;
}

const opponentsTurn = (side, answer) => side !== 0 && answer.to_move !== side && answer.moves.length > 0;

// change moves to a new state if the server accepts it, and otherwise stays. A
// step of -1 or +1 goes on through the line until it is the user's turn.
async function change(changes, step = 0) {
  const mine = ++ticket;
  clearTimeout(timer);
  byId("play").setAttribute("aria-busy", "true");
  const next = { ...game, ...changes };
  try {
    let found = await look(next);
    while (step && opponentsTurn(next.side, found.answer) && next.made + step >= 0 && next.made + step <= next.moves.length) {
      next.made += step;
      found = await look(next);
    }
    if (mine !== ticket) return;
    [game, view] = [next, found];
    showError(null);
    render();
  } catch (error) {
    if (mine !== ticket) return;
    showError(error);
  }
  // A move that failed is not tried again; a mistyped position does not stop the game.
  if (view && opponentsTurn(game.side, view.answer) && (game === next || "position" in changes)) timer = setTimeout(playBest, pause);
  byId("play").setAttribute("aria-busy", "false");
}

const parameters = ({ table, position, moves, made }) => ({ table, position, move: moves.slice(0, made) });

const look = (state) => get("view", parameters(state));

function play(move) {
  if (byId("play").getAttribute("aria-busy") === "true") return;
  const moves = game.moves[game.made] === move ? game.moves : [...game.moves.slice(0, game.made), move];
  change({ moves, made: game.made + 1 });
}

const playBest = () => play(view.answer.moves[0].move);

function render() {
  const { answer } = view;
  const waiting = opponentsTurn(game.side, answer);
  history.replaceState(null, "", `#${query({ ...parameters(game), side: game.side, hints: !game.hints && "off" })}`);
  document.title = `${answer.table} · mexbase`;
  byId("play").classList.remove("blank");
  byId("game-name").textContent = answer.game;
  byId("table-name").textContent = answer.table;
  byId("position").value = answer.position;
  byId("hints").checked = game.hints;
  byId("side").value = game.side;
  showPosition(view, { ...game, waiting, play });
  showFacts(view);
  byId("undo").disabled = byId("restart").disabled = game.made === 0;
  byId("redo").disabled = game.made === game.moves.length;
  byId("best").disabled = waiting || answer.moves.length === 0;
  byId("add-term").hidden = answer.grundy === null;
}

async function copyLink() {
  const button = byId("copy");
  try {
    await navigator.clipboard.writeText(location.href);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy link"), 1500);
  } catch {
    // Browsers keep the clipboard from pages that are neither local nor https.
    prompt("Copy this link:", location.href);
  }
}

byId("undo").onclick = () => change({ made: game.made - 1 }, -1);
byId("redo").onclick = () => change({ made: game.made + 1 }, +1);
byId("restart").onclick = () => change({ made: 0 });
byId("best").onclick = playBest;
byId("hints").onchange = (event) => change({ hints: event.target.checked });
byId("side").onchange = (event) => change({ side: Number(event.target.value) });
byId("copy").onclick = copyLink;
byId("add-term").onclick = () => addTerm(view.answer.table, view.answer.position);
byId("position-form").onsubmit = (event) => {
  event.preventDefault();
  change({ position: byId("position").value.trim(), moves: [], made: 0 });
};

const shortcuts = new Map([["u", "undo"], ["r", "redo"], ["b", "best"], ["h", "hints"]]);

addEventListener("keydown", (event) => {
  const typing = event.target.matches?.("select, input:not([type=checkbox])");
  if (!game || !view || typing || event.altKey || event.ctrlKey || event.metaKey) return;
  const id = shortcuts.get(event.key.toLowerCase());
  if (id) byId(id).click();
});
