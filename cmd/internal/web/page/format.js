// Numbers as people read them.

export const number = (n) => n.toLocaleString("en");

export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

export function bytes(n) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(n, 1)) / 10), units.length - 1);
  return `${Number((n / 1024 ** power).toFixed(1))} ${units[power]}`;
}

// percent never rounds a part up to the whole, nor down to nothing.
export function percent(part, whole) {
  const rounded = Number((100 * Number(part) / Number(whole)).toPrecision(3));
  if (part > 0 && rounded < 0.001) return "under 0.001%";
  return rounded === 100 && part < whole ? "over 99.9%" : `${rounded}%`;
}

const collator = new Intl.Collator("en", { numeric: true });

// Digits after a point compare one by one, as an octal code's do: 0.137 before 0.16.
const sortKey = (name) => name.replace(/\.\d+/g, (digits) => [...digits].join("."));

// byName orders names with numbers in them as people would.
export const byName = (a, b) => collator.compare(sortKey(a), sortKey(b));

export const tableName = (file) => file.replace(/\.tb$/, "");
