// A double click or tap does one thing. Once its first half has changed the page,
// the second would land on something that the user has not seen.

const milliseconds = 500, pixels = 16;

let latest = null, spent = null;

// spendClick says that the click in progress, if there is one, has changed the page.
export function spendClick() {
  spent = latest;
}

addEventListener("click", (event) => {
  if (event.detail === 0) return; // made by a key
  const near = spent && Math.hypot(event.clientX - spent.clientX, event.clientY - spent.clientY) < pixels;
  if (near && event.timeStamp - spent.timeStamp < milliseconds) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    [latest, spent] = [event, null];
  }
}, true);
