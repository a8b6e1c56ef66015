// The explorer's api.js, for a page with no server: it answers from the chunks
// that the file holds. chunk.go describes them.

const game = JSON.parse(document.getElementById("stored-game").textContent);
const packed = document.getElementsByClassName("stored-chunk");

// The file has one page, the game's. With a strategy the computer plays it, and the user the other side.
function openGame() {
  if (new URLSearchParams(location.hash.slice(1)).has("table")) return;
  const link = new URLSearchParams({ table: game.info.table, ...(game.strategy && { side: 3 - game.strategy }) });
  history.replaceState(null, "", `#${link}`);
}
openGame();
addEventListener("hashchange", openGame);

async function unpack(number) {
  const bytes = Uint8Array.from(atob(packed[number].textContent), (c) => c.charCodeAt(0));
  const chunk = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  let target = 0;
  return { ...chunk, targets: chunk.steps.map((steps) => steps.map((step) => (target += step))) };
}

const unpacked = [];

async function node(id) {
  const number = Math.floor(id / game.chunk_size), i = id % game.chunk_size;
  const chunk = await (unpacked[number] ??= unpack(number));
  const word = (place) => chunk.words[place];
  const frame = word(chunk.drawings[i]);
  return {
    answer: { ...word(chunk.answers[i]), position: chunk.positions[i], moves: chunk.moves[i].map(word) },
    drawing: frame && { ...frame, cells: chunk.cells[i].map(word), clicks: chunk.clicks[i].map(word) },
    targets: chunk.targets[i],
    placed: new Map(Object.entries(chunk.placed[i])),
  };
}

// find returns the node of a position. Without the rules, only the one spelling can be known.
async function find(text) {
  if (!text) return 0;
  for (let number = 0; number < packed.length; number++) {
    const i = (await (unpacked[number] ?? unpack(number))).positions.indexOf(text);
    if (i >= 0) return number * game.chunk_size + i;
  }
  if (text.toLowerCase() === "start") return 0;
  const { answer } = await node(0);
  throw new Error(`This file has no position “${text}”. It holds what play reaches from ${answer.position}, spelt in that way.`);
}

const resultOf = (margin) => (margin > 0 ? "win" : margin < 0 ? "loss" : "draw");

// retell gives a stored answer the turn and the points that this line of play has brought.
function retell(answer, { to_move, points }) {
  const swapped = to_move !== answer.to_move;
  const sign = to_move === 1 ? 1 : -1;
  const lead = (state) => state.points[0] - state.points[1] + (state.to_move === 1 ? state.score : -state.score);
  const moves = answer.moves.map((move) => {
    const after = { ...move.after, to_move: swapped ? 3 - move.after.to_move : move.after.to_move };
    if (!points) return { ...move, after };
    const gains = move.after.points.map((n, i) => n - answer.points[i]);
    after.points = points.map((n, i) => n + gains[swapped ? 1 - i : i]);
    return { ...move, after, result: resultOf(sign * lead(after)) };
  });
  if (!points) return { ...answer, to_move, moves, minimax: swapped ? 0 - answer.minimax : answer.minimax };
  const margin = lead({ to_move, points, score: answer.score });
  return { ...answer, to_move, points, moves, result: resultOf(sign * margin), minimax: Math.sign(margin), final_margin: margin };
}

async function view({ position, move: line = [] }) {
  let at = await node(await find(position?.trim())), before = null;
  const mark = ({ position, to_move }, move, label) => ({ position, to_move, move, label });
  const trail = [mark(at.answer, "", "")];
  for (const name of [line].flat()) {
    const meant = at.drawing?.clicks.find((click) => click.as === name)?.move ?? name;
    const i = at.answer.moves.findIndex((move) => move.move === meant);
    if (i < 0) throw new Error(`This file has no move “${name}” in ${at.answer.position}.`);
    const move = at.answer.moves[i], next = await node(at.placed.get(name) ?? at.targets[i]);
    [before, at] = [at.drawing, { ...next, answer: retell(next.answer, move.after) }];
    trail.push(mark(at.answer, move.move, move.san ?? move.move));
  }
  const moves = await Promise.all(at.answer.moves.map(async (move, i) => ({ ...move, to: (await node(at.targets[i])).answer.position })));
  const { info, name, about } = game;
  return { answer: { ...at.answer, moves }, drawing: at.drawing, before, trail, info, name, about, notice: "", plots: [], explanation: null };
}

export async function get(route, parameters = {}) {
  return route === "view" ? view(parameters) : request();
}

export async function request() {
  throw new Error("This file holds one game. For more, run “query serve”.");
}
