// Building elements. Strings only ever become text nodes, which is what keeps a
// label from a stranger's table from being read as markup.

export const byId = (id) => document.getElementById(id);

// fill sets attributes ("on..." ones are listeners) and appends children. False
// and nullish ones are left out.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (present(value)) element.setAttribute(name, value);
  }
  return replace(element, children);
}

const present = (value) => value != null && value !== false;

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function replace(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (present(child)) element.append(child);
  return element;
}

// say puts text in an element, and hides the element when there is none.
export function say(id, text) {
  byId(id).textContent = text || "";
  byId(id).hidden = !text;
}

// showError shows a message, or with null none. remedies maps each button's label to what it does.
export function showError(message, remedies = {}) {
  byId("error").hidden = !message;
  replace(byId("error"), message && [
    html("p", {}, message),
    Object.entries(remedies).map(([label, onclick]) => onclick && html("button", { onclick }, label)),
  ]);
}
