// Play in progress, of one game or of a sum: the line of moves, undo and redo,
// and the perfect opponent.
//
// The page and its address change together, and only once a request has succeeded.

import { Controls } from "./controls.js";
import { showError } from "./dom.js";
import { query } from "./link.js";
import { playerNames } from "./status.js";
import { spendClick } from "./twice.js";

// The opponent waits this many milliseconds, so that its move can be followed.
const thinking = 500;

export class Match {
  // state is where play began (the page's own members), the moves since, and how
  // many of them are `made`. view is the server's account of where that leads.
  state = null;
  view = null;
  // side is the user's, or 0 for both.
  side = 0;
  hints = true;
  // paused means that the board is lent out, and play waits until the view is next shown.
  paused = false;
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
  //   turn(view)          the mover, a best move if there is any, the players' names and the moves played
  //   address(state)      the link to where play began
  //   render(cause)       shows the view; cause is "begin", "opponent" or nothing
  constructor(section, prefix, page) {
    Object.assign(this, { section, page, controls: new Controls(prefix, this) });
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

  // command is undo, redo, restart or best.
  command(name) {
    this.soon(() => {
      if (!this.can(name)) return;
      if (name === "best") return this.#playBest();
      const step = { undo: -1, redo: 1 }[name];
      this.#change({ made: step ? this.state.made + step : 0 }, { step });
    }, name !== "best");
  }

  can(name) {
    const { state: { moves, made }, view } = this;
    if (this.paused) return false;
    if (name !== "best") return name === "redo" ? made < moves.length : made > 0;
    return view !== null && this.page.turn(view).best !== undefined && (!this.waiting || this.#stalled);
  }

  // set changes the side or the hints. It also lets an opponent that has failed try again.
  set(settings) {
    if (this.#stalled || this.paused) showError(null);
    this.#stalled = false;
    Object.assign(this, settings);
    this.#show();
    this.#resume();
  }

  pause() {
    this.paused = true;
    clearTimeout(this.#timer);
    this.#showControls();
  }

  // waiting reports whether it is the opponent's turn.
  get waiting() {
    return this.view !== null && !this.paused && this.#opponentMoves(this.view);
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

  #playBest() {
    this.play(this.page.turn(this.view).best, this.waiting ? "opponent" : undefined);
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
    if (this.pending && !this.#busy) this.#timer = setTimeout(() => this.#playBest(), thinking);
  }

  #show(cause) {
    const { state, side, hints } = this;
    const rest = query({ move: state.moves.slice(0, state.made), side: side || null, hints: !hints && "off" });
    history.replaceState(null, "", `#${[this.page.address(state), rest].filter(Boolean).join("&")}`);
    this.paused = false;
    this.page.render(cause);
    this.#showControls();
  }

  #showControls() {
    const { names = playerNames(), played = [] } = this.view ? this.page.turn(this.view) : {};
    this.controls.show(names, played);
  }
}
