// The page of one game.

import { get } from "./api.js";
import { byId, replace, say, showError } from "./dom.js";
import { showFacts } from "./facts.js";
import { worthOf } from "./hints.js";
import { onKeys } from "./keys.js";
import { query } from "./link.js";
import { Match } from "./match.js";
import { listenToMoves } from "./moves.js";
import { namesOf, showPosition } from "./position.js";
import { Setup } from "./setup.js";
import { addTerm } from "./sum.js";

const box = byId("position");

// setup is null unless pieces are being placed.
let board = null, setup = null;
// shown is the position that was last put in the box, and edited says that it has been typed over.
let shown = "", edited = false;

// A state has the table and the position that play began from: "" for the game's
// start, and null if the link left it open.
const match = new Match(byId("play"), "", {
  async look(state, seen) {
    const { table, position, moves, made } = state;
    const view = await get("view", { table, position: position ?? "", move: moves.slice(0, made), seen });
    if (view.elsewhere) state.table = view.answer.table;
    if (position !== null || !view.example) return view;
    state.position = view.example;
    return this.look(state, seen);
  },
  turn: (view) => ({
    mover: view.answer.to_move,
    best: view.answer.moves[0]?.move,
    names: namesOf(view),
    played: view.trail?.slice(1).map((step) => step.label) ?? match.state.moves.slice(0, match.state.made),
  }),
  address: ({ table, position }) => query({ table, position }),
  render,
});

export function open(link) {
  const [table, position] = [link.get("table"), link.get("position") ?? (link.has("move") ? "" : null)];
  byId("game-name").textContent = table;
  byId("table-name").textContent = "";
  fillBox(position ?? "");
  byId("play").classList.add("blank");
  return match.open(link, { table, position });
}

export function close() {
  match.close();
}

function fillBox(position) {
  [box.value, shown, edited] = [position, position, false];
}

function render(cause) {
  const { view } = match;
  byId("play").classList.toggle("blank", !view);
  if (!view) return;
  const { answer } = view;
  document.title = `${answer.table} · mexbase`;
  byId("game-name").textContent = view.name ?? answer.game;
  byId("table-name").textContent = answer.table;
  // What is being typed stays, unless the user has turned away from it.
  const typing = document.activeElement === box;
  if (cause === "begin" ? !edited : !typing && !(edited && cause === "opponent")) fillBox(answer.position);
  setup = null;
  board = showPosition(match, cause === "begin" || match.state.made === 0 ? null : board);
  showFacts(view);
  byId("set-up").hidden = !view.drawing?.setup;
  byId("add-term").hidden = !worthOf(answer) && !view.info.quotient;
}

function setUp() {
  const { view, side } = match;
  setup = new Setup(view.drawing, {
    side, toMove: view.answer.to_move, names: namesOf(view),
    cancel: () => match.set({}),
    async done(pieces, toMove) {
      try {
        const { position } = await get("spell", { table: view.answer.table, position: view.answer.position, pieces: pieces.join(), to_move: toMove });
        if (setup) await match.begin({ position });
      } catch (error) {
        showError(error.message);
      }
    },
  });
  match.pause();
  replace(byId("verdict"), "Choose a piece, and place it on the board.");
  replace(byId("moves"));
  replace(byId("move-count"));
  say("notice", "");
  byId("board").scrollIntoView({ block: "nearest" });
}

const boardShown = () => setup?.board ?? board;

byId("board").onclick = (event) => boardShown()?.click(event.target);
for (const type of ["focusin", "focusout"]) byId("board").addEventListener(type, () => boardShown()?.showFocus());
onKeys(byId("board"), match, (key) => boardShown()?.press(key));
byId("choices").onkeydown = (event) => event.key === "Escape" && boardShown()?.press(event.key);
listenToMoves(byId("moves"), match);

byId("set-up").onclick = () => match.soon(setUp, true);
byId("add-term").onclick = () => addTerm(match.view.answer);
box.oninput = () => (edited = true);
box.onblur = () => match.view && !edited && fillBox(match.view.answer.position);
byId("position-form").onsubmit = async (event) => {
  event.preventDefault();
  const position = box.value.trim(), current = match.view?.answer.position;
  // Starting afresh from the same position would lose the turn, the points and the moves.
  if (match.view && !setup && (position === shown || position === current)) return fillBox(current);
  edited = false;
  if (!await match.begin({ position })) edited = true;
};
