// Builds elements. Strings become text nodes, so nothing from a profile is ever parsed as markup.

const byId = (id) => document.getElementById(id);

/** Makes an element. Attributes and children that are null, undefined or false are left out. */
function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  const given = (value) => value != null && value !== false;
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (given(value)) element.setAttribute(name, value);
  }
  element.append(...children.flat(2).filter(given));
  return element;
}

/** Scrolls to an element and gives it the focus, so that the Tab key goes on from there. */
function visit(element, block = "start") {
  if (!element) return;
  if (!element.hasAttribute("tabindex")) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block });
}

function bar(size, side = "") {
  return el("span", { class: `bar ${side}`, style: `--size:${size || 0}` });
}

/** Calls draw now, and again whenever the element's width changes. */
function whenSized(element, draw) {
  let width = element.clientWidth;
  draw(width);
  new ResizeObserver(() => {
    if (element.clientWidth === width) return;
    width = element.clientWidth;
    requestAnimationFrame(() => draw(width));
  }).observe(element);
}

/** Returns the index that an arrow, Home or End key leads to, or null for any other key. */
function stepped(event, index, length) {
  const targets = {
    ArrowRight: index + 1,
    ArrowDown: index + 1,
    ArrowLeft: index - 1,
    ArrowUp: index - 1,
    Home: 0,
    End: length - 1,
  };
  if (!(event.key in targets) || event.altKey) return null;
  event.preventDefault();
  return Math.max(0, Math.min(length - 1, targets[event.key]));
}

/** Makes a chart's buttons one stop of the Tab key, with the arrow keys moving among them. */
function walkByArrows(chart) {
  chart.addEventListener("keydown", (event) => {
    const buttons = [...chart.querySelectorAll("button")];
    const next = stepped(event, buttons.indexOf(event.target), buttons.length);
    if (next === null) return;
    buttons.forEach((button, i) => (button.tabIndex = i === next ? 0 : -1));
    buttons[next].focus();
  });
}

/** Replaces the tiles of such a chart. If it had the focus, it keeps it. */
function replaceTiles(chart, tiles) {
  const focused = chart.contains(document.activeElement);
  chart.replaceChildren(...tiles);
  const first = chart.querySelector("button");
  first?.setAttribute("tabindex", 0);
  if (focused) first?.focus({ preventScroll: true });
}
