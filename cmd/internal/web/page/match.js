// Play in progress, of one game or of a sum: the line of moves, undo and redo,
// the perfect opponent, and the controls that both pages have.
//
// The page and its address change together, and only once a request has succeeded.

import { byId, html, replace, showError } from "./dom.js";
import { copyLink, query } from "./link.js";
import { spendClick } from "./twice.js";

// The opponent waits this many milliseconds, so that its move can be followed.
const pause = 500;

const shortcuts = new Map([["u", "undo"], ["r", "redo"], ["b", "best"], ["h", "hints"]]);

export class Match {
  // state is where play began (the page's own members), the moves since, and how
  // many of them are `made`. view is the server's account of where that leads.
  state = null;
  view = null;
  // side is the user's, or 0 for both.
  side = 0;
  hints = true;
  // seen names the tables that have answered, each with its digest.
  #seen = new Set();
  // Each request takes a ticket; an answer to any but the latest is dropped.
  #ticket = 0;
  #busy = false;
  #timer = 0;
  // stalled means that the opponent's move failed, and waits to be tried again.
  #stalled = false;
  #queue = [];
  // sound means that the server has accepted the state.
  #sound = false;

  // The controls' ids start with prefix. The page supplies:
  //
  //   look(state, seen)   the view of a state; it may settle what the state left open
  //   turn(view)          the mover, a best move if there is any, and the names of those played
  //   address(state)      the link to where play began
  //   render(cause)       shows the view; cause is "begin", "opponent" or nothing
  constructor(section, prefix, page) {
    Object.assign(this, { section, page, control: (name) => byId(prefix + name) });
    for (const name of ["undo", "redo", "restart", "best"]) this.control(name).onclick = () => this.#command(name);
    this.control("hints").onchange = (event) => this.#set({ hints: event.target.checked });
    this.control("side").onchange = (event) => this.#set({ side: Number(event.target.value) });
    this.control("copy").onclick = (event) => copyLink(event.target);
    addEventListener("keydown", (event) => {
      const typing = event.target.matches?.("select, input:not([type=checkbox])");
      const name = shortcuts.get(event.key.toLowerCase());
      if (!name || !this.view || typing || event.altKey || event.ctrlKey || event.metaKey) return;
      if (name === "hints") this.#set({ hints: !this.hints });
      else if (!event.repeat || !this.pending) this.#command(name);
    });
  }

  // open starts from a link. start holds the page's own members of the state.
  open(link, start) {
    const moves = link.getAll("move");
    this.state = { ...start, moves, made: moves.length };
    this.side = ["1", "2"].includes(link.get("side")) ? Number(link.get("side")) : 0;
    this.hints = link.get("hints") !== "off";
    return this.#reload();
  }

  close() {
    this.#ticket++;
    clearTimeout(this.#timer);
    [this.view, this.#queue, this.#stalled, this.#busy] = [null, [], false, false];
  }

  #reload() {
    this.close();
    this.#seen.clear();
    this.#sound = false;
    return this.#change({}, { cause: "begin" });
  }

  // begin starts play anew from another place, and reports whether it could.
  begin(start) {
    spendClick();
    this.#queue = [];
    return this.#change({ ...start, moves: [], made: 0 }, { cause: "begin", remember: true });
  }

  play(move, cause) {
    spendClick();
    if (this.#busy) return;
    const { moves, made } = this.state;
    this.#change({ moves: moves[made] === move ? moves : [...moves.slice(0, made), move], made: made + 1 }, { cause });
  }

  // pause keeps the opponent from moving, until refresh or any change.
  pause() {
    clearTimeout(this.#timer);
    this.#showControls();
  }

  refresh() {
    showError(null);
    this.#set({});
  }

  // waiting reports whether it is the opponent's turn.
  get waiting() {
    return this.view !== null && this.#opponentMoves(this.view);
  }

  // pending reports whether the view is about to change of itself.
  get pending() {
    return this.#busy || (this.waiting && !this.#stalled);
  }

  // soon does something once the page is ready for it, so that no key is lost.
  // Unless it is urgent, it also waits for the opponent's move.
  soon(action, urgent = false) {
    this.#queue.push({ action, urgent });
    this.#drain();
  }

  #drain() {
    while (this.#queue.length > 0 && !(this.#queue[0].urgent ? this.#busy : this.pending)) this.#queue.shift().action();
  }

  #opponentMoves(view) {
    const { mover, best } = this.page.turn(view);
    return this.side !== 0 && mover !== this.side && best !== undefined;
  }

  #command(name) {
    this.soon(() => {
      if (this.control(name).disabled) return;
      const { made } = this.state;
      if (name === "best") this.#playBest();
      else if (name === "restart") this.#change({ made: 0 });
      else this.#change({ made: made + (name === "undo" ? -1 : 1) }, { step: name === "undo" ? -1 : 1 });
    }, name !== "best");
  }

  #playBest() {
    this.play(this.page.turn(this.view).best, this.waiting ? "opponent" : undefined);
  }

  #set(settings) {
    Object.assign(this, settings);
    this.#show();
    this.#resume();
  }

  // change moves to a new state if the server accepts it, and otherwise stays. A
  // step of -1 or +1 goes on through the line until it is the user's turn.
  async #change(changes, how = {}) {
    const mine = ++this.#ticket, next = { ...this.state, ...changes };
    clearTimeout(this.#timer);
    this.#setBusy(true);
    let view, failure;
    try {
      view = await this.#reach(next, how.step);
    } catch (error) {
      failure = error;
    }
    if (mine !== this.#ticket) return false;
    // One faulty state gives way to another, so that a link can be mended bit by bit.
    if (!failure || !this.#sound) {
      // The opponent's move leaves standing a complaint about what the user typed.
      if (how.cause !== "opponent" || this.#stalled) showError(null);
      if (how.remember) history.pushState(null, "");
      [this.state, this.view, this.#sound, this.#stalled] = [next, view ?? null, !failure, false];
      for (const table of view?.seen ?? []) this.#seen.add(table);
      this.#show(how.cause);
    }
    if (failure) this.#fail(failure, how.cause, () => this.#change(changes, how));
    this.#setBusy(false);
    this.#resume();
    return !failure;
  }

  async #reach(state, step) {
    for (;;) {
      const view = await this.page.look(state, [...this.#seen]);
      const further = state.made + step;
      if (!step || !view || !this.#opponentMoves(view) || further < 0 || further > state.moves.length) return view;
      state.made = further;
    }
  }

  #fail(error, cause, retry) {
    this.#queue = [];
    this.#stalled ||= cause === "opponent";
    this.#showControls();
    showError(cause === "opponent" ? `The computer could not move: ${error.message}` : error.message, {
      "Try again": (error.passing || cause === "opponent") && !error.replaced && retry,
      "Use the new table": error.replaced && (() => this.#reload()),
      "Drop the moves": !this.view && !error.passing && this.state.made > 0 && (() => this.begin({})),
    });
  }

  #setBusy(busy) {
    this.#busy = busy;
    this.section.setAttribute("aria-busy", busy);
  }

  #resume() {
    clearTimeout(this.#timer);
    this.#drain();
    if (this.pending && !this.#busy) this.#timer = setTimeout(() => this.#playBest(), pause);
  }

  #show(cause) {
    const { state, side, hints } = this;
    const rest = query({ move: state.moves.slice(0, state.made), side: side || null, hints: !hints && "off" });
    history.replaceState(null, "", `#${[this.page.address(state), rest].filter(Boolean).join("&")}`);
    this.page.render(cause);
    this.#showControls();
  }

  #showControls() {
    const { control, state, view } = this;
    const { best, played = [] } = view ? this.page.turn(view) : {};
    control("hints").checked = this.hints;
    control("side").value = this.side;
    control("undo").disabled = control("restart").disabled = state.made === 0;
    control("redo").disabled = state.made === state.moves.length;
    control("best").disabled = best === undefined || (this.waiting && !this.#stalled);
    const list = replace(control("history"), played.length > 0 &&
      ["Played: ", played.slice(0, -1).map((name) => [html("bdi", {}, name), " · "]), html("b", {}, html("bdi", {}, played.at(-1)))]);
    list.hidden = played.length === 0;
    list.scrollTop = list.scrollHeight;
  }
}
