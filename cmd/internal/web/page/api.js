// The server's routes.

// query spells parameters for a URL. An array repeats its name; an empty value is left out.
export function query(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  return new URLSearchParams(pairs.filter(([, value]) => value)).toString();
}

export async function get(route, parameters = {}) {
  const response = await request(`api/${route}?${query(parameters)}`);
  return JSON.parse(await response.text(), exact);
}

// exact keeps every digit of a number past 2^53, such as the distance of a huge heap.
const exact = (_, value, context) => (value > Number.MAX_SAFE_INTEGER && /^\d+$/.test(context?.source) ? BigInt(context.source) : value);

// request fetches a URL, and throws an Error with the server's reason if it refuses.
export async function request(url) {
  const response = await fetch(url).catch(() => {
    throw new Error("The server does not answer. Is “query serve” still running?");
  });
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
  throw new Error(body.error ?? `The server answered ${response.status} ${response.statusText}.`);
}
