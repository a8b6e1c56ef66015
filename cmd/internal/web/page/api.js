// The server's routes. No other module touches the network.

import { query } from "./link.js";

export async function get(route, parameters = {}) {
  const response = await request(`api/${route}?${query(parameters)}`);
  return JSON.parse(await response.text().catch(unreachable), exact);
}

// exact keeps every digit of a number past 2^53, such as the distance of a huge heap.
const exact = (_, value, context) => (value > Number.MAX_SAFE_INTEGER && /^\d+$/.test(context?.source) ? BigInt(context.source) : value);

// request fetches a URL, and throws an Error with the server's reason if it
// refuses. The error is marked `passing` if the same request may yet succeed, and
// `replaced` if a table is no longer the one that the page has seen.
export async function request(url) {
  const response = await fetch(url).catch(unreachable);
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
  const error = new Error(body.error ?? `The server answered ${response.status} ${response.statusText}.`);
  throw Object.assign(error, { passing: response.status >= 500, replaced: response.status === 409 });
}

function unreachable() {
  throw Object.assign(new Error("The server does not answer. Is “query serve” still running?"), { passing: true });
}
