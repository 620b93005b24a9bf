// Methods as tiles, by package and then by class. Area is heat; in a diff, colour is the cause and depth of the change.

const TREEMAP = { smallestTile: 260, smallestGroup: 1200, title: 19, narrowestLabel: 58, leastRest: 0.02 };
const TREEMAP_LEVELS = [(method) => method.group, (method) => method.owner];
const heatOf = (items) => d3.sum(items, (item) => item.heat);

/**
 * A view is some methods and the level that groups them. Groups, and tiles that gather small things, are views too.
 * Each has the steps that lead to it from the view above, which mean the same in a window of any size.
 */
function startTreemap(page) {
  const chart = byId("treemap-chart");
  const all = { title: "All methods", methods: page.methods.filter((method) => method.heat > 0), level: 0 };
  let path = [all];

  function zoom(depth, ...steps) {
    changeView({ treemap: [...viewedList("treemap").slice(0, depth), ...steps], at: "treemap" });
    chart.querySelector("button")?.focus({ preventScroll: true });
    hideTooltip();
  }

  function follow() {
    path = [all];
    for (const step of viewedList("treemap")) {
      const next = treemapStep(path.at(-1), step);
      if (!next) break;
      path.push(next);
    }
    draw();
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
        tiles.push(treemapTile(node, hottest, () => zoom(path.length - 1, ...stepsTo(node))));
    });
    replaceTiles(chart, tiles);
    const back = path
      .slice(0, -1)
      .flatMap(({ title }, depth) => [el("button", { class: "control", onclick: () => zoom(depth) }, title), "›"]);
    byId("treemap-path").replaceChildren(...(back.length ? [...back, el("strong", {}, view.title)] : []));
  }

  walkByArrows(chart);
  if (page.compared) byId("treemap-legend").append(...usedCauses(page).map(causeChip));
  watchView(["treemap"], follow);
  whenSized(chart, draw);
}

const fitsTitle = (node) => node.y1 - node.y0 > 2 * TREEMAP.title && node.x1 - node.x0 >= TREEMAP.narrowestLabel;

const stepsTo = (node) => (node.depth > 1 ? [node.parent.data.step, node.data.step] : [node.data.step]);

/** Returns a view's methods by package or class, hottest first, or null if they have nothing to be grouped by. */
function treemapGroups({ methods, level }) {
  const keyOf = TREEMAP_LEVELS[level];
  if (!keyOf) return null;
  if (!methods.some(keyOf)) return treemapGroups({ methods, level: level + 1 });
  const groups = d3.groups(methods, keyOf).map(([key, members]) => ({
    title: key || (level ? "(no class)" : "(no package)"),
    step: `in-${key}`,
    methods: members,
    level: level + 1,
    heat: heatOf(members),
  }));
  return d3.sort(groups, (group) => -group.heat);
}

/** Returns the view that a step leads to, if there is one. */
function treemapStep(view, step) {
  const groups = treemapGroups(view) ?? [];
  const [, kind, large] = step.match(/^(groups|methods)-after-(\d+)$/) ?? [];
  if (!kind) return groups.find((group) => group.step === step);
  const items = kind === "groups" ? groups : d3.sort(view.methods, (method) => -method.heat);
  return items.length > large ? treemapRest(items, Number(large), view.level) : undefined;
}

/** Returns a view's tiles. Heat times pixels is an area. */
function treemapItems(view, pixels) {
  const tiles = ({ methods, level }) => gatherSmall(methods, TREEMAP.smallestTile / pixels, level);
  const groups = treemapGroups(view)?.map((group) => ({ ...group, children: tiles(group) }));
  return groups ? gatherSmall(groups, TREEMAP.smallestGroup / pixels) : tiles(view);
}

/** Replaces the items that would be too small to see by one tile. The largest always stays, so that zooming gets on. */
function gatherSmall(items, leastHeat, level) {
  const sorted = d3.sort(items, (item) => -item.heat);
  const large = Math.max(1, sorted.filter((item) => item.heat >= leastHeat).length);
  return sorted.length - large < 2 ? sorted : [...sorted.slice(0, large), treemapRest(sorted, large, level)];
}

/** Returns the view of the groups or methods that follow the large ones. */
function treemapRest(sorted, large, levelOfMethods) {
  const small = sorted.slice(large);
  const grouped = Boolean(small[0].methods);
  const level = grouped ? small[0].level - 1 : levelOfMethods;
  return {
    title: `${formatCount(small.length)} smaller ${grouped ? ["packages", "classes"][level] : "methods"}`,
    step: `${grouped ? "groups" : "methods"}-after-${large}`,
    methods: small.flatMap((item) => item.methods ?? item),
    level,
    heat: heatOf(small),
    rest: true,
  };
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
  const bare = withoutParameters(item.label);
  const qualified = item.owner || bare.startsWith(`${item.group.split("/").at(-1)}.`);
  const fromOwner = bare.slice(Math.max(0, bare.indexOf(item.owner)));
  const member = (qualified && fromOwner.match(/(?:\.|::)(.+)/)?.[1]) || bare;
  const shares = item.shares.map((share) => formatShare(share, 1)).join(" → ");
  const lines = [
    el("span", { class: marked && "cause" }, member),
    member !== bare && item.owner && el("span", {}, item.owner),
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
