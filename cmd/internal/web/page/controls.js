// The controls that a game and a sum both have, and the list of the moves played.

import { byId, html, replace } from "./dom.js";
import { copyLink } from "./link.js";

const commands = [
  { name: "undo", label: "Undo", key: "u" },
  { name: "redo", label: "Redo", key: "r" },
  { name: "restart", label: "Restart" },
  { name: "best", label: "Best move", key: "b" },
];

const shortcut = (label, key) => key && { "aria-keyshortcuts": key, title: `${label} (${key.toUpperCase()})` };

export class Controls {
  // The elements' ids start with prefix.
  constructor(prefix, match) {
    Object.assign(this, { match, history: byId(`${prefix}history`) });
    this.buttons = new Map(commands.map(({ name, label, key }) =>
      [name, html("button", { id: prefix + name, onclick: () => match.command(name), ...shortcut(label, key) }, label)]));
    this.hints = html("input", { id: `${prefix}hints`, type: "checkbox", onchange: () => match.set({ hints: this.hints.checked }) });
    this.side = html("select", { id: `${prefix}side`, "aria-label": "Who plays", onchange: () => match.set({ side: Number(this.side.value) }) },
      [0, 1, 2].map((value) => html("option", { value }, "Play both sides")));
    replace(byId(`${prefix}toolbar`),
      html("div", { class: "group" }, [...this.buttons.values()]),
      html("div", { class: "group" }, html("label", shortcut("Hints", "h"), this.hints, "Hints"), this.side));
    byId(`${prefix}copy`).onclick = (event) => copyLink(event.target);
    addEventListener("keydown", (event) => this.#press(event));
  }

  #press(event) {
    const { match } = this, typing = event.target.matches?.("select, input:not([type=checkbox])");
    if (!match.view || match.paused || typing || event.altKey || event.ctrlKey || event.metaKey) return;
    const key = event.key.toLowerCase(), command = commands.find((one) => one.key === key);
    if (key === "h") match.set({ hints: !match.hints });
    else if (command && !(event.repeat && match.pending)) match.command(command.name);
  }

  // names are the players', and played the moves'.
  show(names, played) {
    const { match, hints, side, history } = this;
    for (const [name, button] of this.buttons) button.disabled = !match.can(name);
    names.forEach((name, i) => (side.options[i + 1].text = `${name} against perfect play`));
    Object.assign(hints, { checked: match.hints, disabled: match.paused });
    Object.assign(side, { value: match.side, disabled: match.paused });
    const moves = played.map((name) => html("bdi", {}, name));
    replace(history, moves.length > 0 && ["Played: ", moves.slice(0, -1).map((move) => [move, " · "]), html("b", {}, moves.at(-1))]);
    history.hidden = moves.length === 0;
    history.scrollTop = history.scrollHeight;
  }
}
