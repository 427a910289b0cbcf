// The run's data, and small helpers. Text only ever enters the page as text nodes.

const run = JSON.parse(document.getElementById("data").textContent);
const WARP = 32;
const SECTOR = 32;

const byId = (id) => document.getElementById(id);

function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

// Text between backticks is code.
const withCode = (text) => text.split("`").map((part, i) => (i % 2 ? make("code", "", part) : part));

const range = (count, first = 0) => Array.from({ length: Math.max(0, count) }, (_, i) => first + i);
const volume = ([x, y, z]) => x * y * z;
const figure = (number) => number.toLocaleString("en");
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
const ascending = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);
const lineOf = (place) => `line ${run.places[place][1]}`;

// As the program would see it: 5, or (5,3).
function coordinates(number, [x, y, z]) {
  if (y * z === 1) return `${number}`;
  const all = [number % x, Math.floor(number / x) % y, Math.floor(number / x / y)];
  return `(${all.slice(0, z === 1 ? 2 : 3).join(",")})`;
}

// Up to `most` of 0 to length - 1: those that are wanted, in that order, then their neighbours.
function windowAround(wanted, length, most) {
  if (length <= most) return range(length);
  const kept = new Set();
  for (const step of [0, 1, -1]) {
    for (const centre of wanted) {
      if (kept.size < most && centre + step >= 0 && centre + step < length) kept.add(centre + step);
    }
  }
  return ascending(kept);
}

function listed(items, most = 3) {
  const more = items.length > most ? `, and ${figure(items.length - most)} more` : "";
  return items.slice(0, most).join(", ") + more;
}
