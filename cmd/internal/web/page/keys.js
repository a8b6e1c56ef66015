// The keyboard in a part of the page whose contents are replaced at every move.

const keys = new Set(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", " ", "Escape"]);

// onKeys hands a part's keys to press, in order, each once the match is ready for it.
export function onKeys(part, match, press) {
  part.addEventListener("keydown", (event) => {
    if (!keys.has(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!event.repeat || !match.pending) match.soon(() => press(event.key));
  });
}

// keepingFocus runs redraw, and then puts the keyboard back if it was in one of the
// parts. The first part takes it itself while it has nothing that can.
export function keepingFocus(parts, redraw) {
  const held = parts.some((part) => part.contains(document.activeElement));
  redraw();
  if (held) (parts[0].querySelector("[tabindex='0']:not(:disabled)") ?? parts[0]).focus({ preventScroll: true });
}
