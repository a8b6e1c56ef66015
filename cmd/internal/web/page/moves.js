// A list of moves. It is one stop for the Tab key, however long; the arrows move within it.

import { html, replace } from "./dom.js";
import { keepingFocus, onKeys } from "./keys.js";

export function showMoves(list, buttons, { disabled, bare }) {
  buttons.forEach((button, i) => Object.assign(button, { disabled, tabIndex: i === 0 ? 0 : -1 }));
  keepingFocus([list], () => replace(list, buttons.length > 0 ? buttons : html("p", { class: "muted" }, "No move is left.")));
  list.classList.toggle("bare", bare && buttons.length > 0);
  list.scrollTop = 0;
}

export function listenToMoves(list, match) {
  onKeys(list, match, (key) => {
    const at = document.activeElement;
    if (at.parentElement !== list) return;
    if (key === "Enter" || key === " ") return at.click();
    const { previousElementSibling: before, nextElementSibling: after } = at;
    const next = { ArrowUp: before, ArrowLeft: before, ArrowDown: after, ArrowRight: after }[key];
    if (!next) return;
    [at.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  });
}
