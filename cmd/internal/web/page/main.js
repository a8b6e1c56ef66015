// Routing. All that a page shows follows from the address after "#", so that a
// link restores it:
//
//   #                                         the library
//   #table=T&position=P&move=M&move=M...      a game; also &side=1|2 and &hints=off
//   #sum&term=T:P&term=*3...                  a sum; also &first=2, and a game's moves and settings

import { byId, showError } from "./dom.js";
import * as library from "./library.js";
import * as play from "./play.js";
import * as sum from "./sum.js";
import { spendClick } from "./twice.js";

const pages = { library, play, sum };

async function route() {
  const link = new URLSearchParams(location.hash.slice(1));
  const name = link.has("table") ? "play" : link.has("sum") ? "sum" : "library";
  for (const [id, page] of Object.entries(pages)) {
    page.close?.();
    byId(id).hidden = id !== name;
    byId(`to-${id}`)?.setAttribute("aria-current", id === name ? "page" : "false");
  }
  document.title = "mexbase";
  showError(null);
  spendClick();
  await pages[name].open(link).catch((error) => showError(error.message, { "Try again": route }));
}

addEventListener("hashchange", route);
route();
