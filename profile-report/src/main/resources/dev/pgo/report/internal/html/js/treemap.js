// Methods as tiles, by package and then by class. Area is heat; in a diff, colour is the cause and depth of the change.

const TREEMAP = { smallestTile: 260, smallestGroup: 1200, title: 19, narrowestLabel: 58, leastRest: 0.02 };
const TREEMAP_LEVELS = [(method) => method.group, (method) => method.owner];
const heatOf = (items) => d3.sum(items, (item) => item.heat);

/** A view is some methods and the level that groups them. Groups, and tiles that gather small things, are views too. */
function startTreemap(page) {
  const chart = byId("treemap-chart");
  let path = [{ title: "All methods", methods: page.methods.filter((method) => method.heat > 0), level: 0 }];

  function zoom(to) {
    path = to;
    draw();
    chart.querySelector("button")?.focus({ preventScroll: true });
    hideTooltip();
  }

  function draw() {
    const [width, height] = [chart.clientWidth, chart.clientHeight];
    const view = path.at(-1);
    const omitted = path.length > 1 ? 0 : page.omitted.heat;
    const total = heatOf(view.methods) + omitted;
    const items = treemapItems(view, (width * height) / total);
    if (omitted)
      items.push({ title: `${plural(page.omitted.count, "method")} left out of this page`, heat: omitted, rest: true });
    // What is gathered at the top stays large enough to click, however much one method dominates.
    const area = (item) =>
      item.rest && items.includes(item) ? Math.max(item.heat, total * TREEMAP.leastRest) : item.heat;
    const root = d3
      .hierarchy({ children: items })
      .sum((item) => (item.children ? 0 : area(item)))
      .sort((x, y) => Boolean(x.data.rest) - Boolean(y.data.rest) || y.value - x.value);
    const titled = new Set();
    d3
      .treemap()
      .size([width, height])
      .round(true)
      .paddingInner((node) => (node.depth ? 1 : items.some((item) => item.children) ? 6 : 2))
      .paddingTop((node) => (node.depth && fitsTitle(node) && titled.add(node) ? TREEMAP.title : 0))(root);
    const hottest = d3.max(view.methods, (method) => method.heat);
    const tiles = [];
    root.eachBefore((node) => {
      if (node.depth && (!node.children || titled.has(node)))
        tiles.push(treemapTile(node, hottest, () => zoom([...path, node.data])));
    });
    chart.replaceChildren(...tiles);
    chart.querySelector("button")?.setAttribute("tabindex", 0);
    const back = path
      .slice(0, -1)
      .flatMap(({ title }, depth) => [
        el("button", { class: "control", onclick: () => zoom(path.slice(0, depth + 1)) }, title),
        "›",
      ]);
    byId("treemap-path").replaceChildren(...(back.length ? [...back, el("strong", {}, view.title)] : []));
  }

  // The tiles are one stop of the Tab key, and the arrow keys move among them.
  chart.addEventListener("keydown", (event) => {
    const buttons = [...chart.querySelectorAll("button")];
    const next = stepped(event, buttons.indexOf(event.target), buttons.length);
    if (next === null) return;
    buttons.forEach((button, i) => (button.tabIndex = i === next ? 0 : -1));
    buttons[next].focus();
  });
  if (page.compared) byId("treemap-legend").append(...usedCauses(page).map(causeChip));
  whenSized(chart, draw);
}

const fitsTitle = (node) => node.y1 - node.y0 > 2 * TREEMAP.title && node.x1 - node.x0 >= TREEMAP.narrowestLabel;

/** Groups a view's methods, if they have anything to be grouped by. Heat times pixels is an area. */
function treemapItems({ methods, level }, pixels) {
  const keyOf = TREEMAP_LEVELS[level];
  const tiles = (members, below) => gatherSmall(members, TREEMAP.smallestTile / pixels, "method", below);
  if (!keyOf) return tiles(methods, level);
  if (!methods.some(keyOf)) return treemapItems({ methods, level: level + 1 }, pixels);
  const groups = d3.groups(methods, keyOf).map(([key, members]) => ({
    title: key || (level ? "(no class)" : "(no package)"),
    methods: members,
    level: level + 1,
    heat: heatOf(members),
    children: tiles(members, level + 1),
  }));
  return gatherSmall(groups, TREEMAP.smallestGroup / pixels, level ? "class" : "package", level);
}

/** Replaces the items that would be too small to see by one tile. The largest always stays, so that zooming gets on. */
function gatherSmall(items, leastHeat, noun, level) {
  const sorted = d3.sort(items, (item) => -item.heat);
  const large = Math.max(
    1,
    d3.count(sorted, (item) => (item.heat >= leastHeat ? 1 : null)),
  );
  const small = sorted.slice(large);
  if (small.length < 2) return sorted;
  const title = `${formatCount(small.length)} smaller ${noun === "class" ? "classes" : `${noun}s`}`;
  const methods = small.flatMap((item) => item.methods ?? item);
  return [...sorted.slice(0, large), { title, methods, level, heat: heatOf(small), rest: true }];
}

function treemapTile({ data: item, x0, x1, y0, y1, children }, hottest, zoomIn) {
  const width = x1 - x0;
  const height = children ? TREEMAP.title : y1 - y0;
  const tile = (tag, attributes, lines, ...content) => {
    const explain = (event) => showTooltip(event.currentTarget, lines);
    const place = `left:${x0}px;top:${y0}px;width:${width}px;height:${height}px;${attributes.style ?? ""}`;
    const fitting = width < TREEMAP.narrowestLabel ? [] : content.slice(0, Math.floor((height - 2) / 15));
    const shared = { "aria-label": lines.join(", "), tabindex: tag === "button" && -1, style: place };
    const events = { onpointerenter: explain, onfocus: explain, onpointerleave: hideTooltip, onblur: hideTooltip };
    return el(tag, { ...attributes, ...shared, ...events }, fitting);
  };
  if (item.title) {
    const shares = item.methods?.[0].shares.map((_, side) => d3.sum(item.methods, (method) => method.shares[side]));
    const lines = [item.title, describeShares(shares ?? [item.heat])];
    if (children) return tile("button", { class: "tile-group", onclick: zoomIn }, lines, fitDotted(item.title, width));
    const title = height > 36 && el("span", {}, item.title);
    return shares
      ? tile("button", { class: "tile rest", onclick: zoomIn }, lines, title)
      : tile("div", { class: "tile rest" }, lines, title);
  }
  // A method's distance is at most its heat, which it reaches when none of its counts overlap.
  const depth =
    item.shares.length > 1 ? Math.min(1, (1.6 * item.distance) / item.heat) ** 0.7 : (item.heat / hottest) ** 0.6;
  const attributes = {
    class: "tile shaded",
    "data-method": item.id,
    "data-cause": item.cause?.key,
    style: `--depth:${depth}`,
  };
  const marked = item.cause?.key in CAUSE_SYMBOLS && depth > 0.1;
  const bare = item.label.replace(/(?<=.)\(.*/, "");
  const member = item.owner ? bare.slice(bare.indexOf(".") + 1) : bare;
  const shares = item.shares.map((share) => formatShare(share, 1)).join(" → ");
  const lines = [
    el("span", { class: marked && "cause" }, member),
    member !== bare && el("span", {}, item.owner),
    width > shares.length * 6.2 + 10 && el("span", {}, shares),
  ];
  return tile("button", attributes, describeMethod(item), ...lines.filter(Boolean));
}

/** Drops the leading parts of a dotted name until it is likely to fit, since its end says the most. */
function fitDotted(name, width) {
  const parts = name.split(".");
  while (parts.length > 1 && parts.join(".").length * 7.6 + 12 > width) parts.shift();
  const kept = parts.join(".");
  return kept === name ? name : `…${kept}`;
}
