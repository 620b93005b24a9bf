// Work as a flame view that grows downwards: below each method are its calls, as wide as the work beneath them.
// FlameJson.java describes the data.

const FLAME = { row: 21, rows: 22, narrowest: 3, narrowestLabel: 34 };

function startFlame(page, { names, calls, totals, unit }) {
  const chart = byId("flame-chart");
  const nameOf = (node) => (node < 0 ? "All work" : (page.methods[names[node]]?.label ?? names[node]));
  const idOf = (node) => (typeof names[node] === "number" ? names[node] : null);
  const edges = calls.map(([from, to, work, whole]) => ({ from, to, work, whole }));
  const leaving = d3.group(edges, (edge) => edge.from);
  const root = { to: -1, work: totals, whole: totals };
  const wholes = d3.rollup(
    edges,
    (into) => [0, 1].map((side) => d3.max(into, (edge) => edge.whole[side])),
    (edge) => edge.to,
  );
  /** Work that only reaches a method from another caller now is no change, so the method's own change is the limit. */
  function growth({ to, work }) {
    const [a, b] = wholes.get(to) ?? totals;
    return d3.median([0, work[1] - work[0], b - a]);
  }
  const shownSide = () => (viewed("side") === "A" ? 0 : totals.length - 1);

  /** A frame is a call on one path. It has the part of its callee's work that this path accounts for. */
  function below(frame) {
    const side = shownSide();
    const part = frame.work / frame.edge.whole[side];
    const frames = (leaving.get(frame.edge.to) ?? [])
      .filter((edge) => edge.work[side] > 0 && !frame.path.includes(edge))
      .map((edge) => ({ edge, work: edge.work[side] * part, path: [...frame.path, edge] }));
    return d3.sort(frames, (child) => -child.work);
  }

  function zoom(path) {
    changeView({ flame: path.map((edge) => nameOf(edge.to)), at: "work" });
    hideTooltip();
  }

  function tile({ edge, work, path }, x, width, depth, largestGrowth) {
    const total = totals[shownSide()];
    const lines = [nameOf(edge.to), `${formatBrief(work)} per ${unit}: ${formatPercent(work / total)} of all work`];
    const look = { style: `left:${x}px;top:${depth * FLAME.row}px;width:${width - 1}px;` };
    if (totals.length > 1) {
      const [a, b] = edge.work.map(formatBrief);
      lines.push(`${edge.from >= 0 ? `From ${nameOf(edge.from)}, on all paths: ` : ""}${a} in A, ${b} in B`);
      look["data-cause"] = growth(edge) > 0 ? "ranMore" : "ranLess";
      look.style += `--depth:${Math.min(1, Math.abs(growth(edge)) / largestGrowth) ** 0.5}`;
    } else {
      look.style += `--depth:${0.15 + 0.85 * Math.sqrt(work / total)}`;
    }
    const moved = totals.length > 1 && Math.abs(growth(edge)) > 0.01 * d3.max(edge.work);
    const explain = (event) => showTooltip(event.currentTarget, lines);
    const events = { onpointerenter: explain, onfocus: explain, onpointerleave: hideTooltip, onblur: hideTooltip };
    const opens = depth === 0 && idOf(edge.to) !== null;
    const action = opens ? { "data-method": idOf(edge.to) } : { onclick: () => zoom(path) };
    return el(
      "button",
      { class: "frame shaded", tabindex: -1, "aria-label": lines.join(", "), ...look, ...action, ...events },
      width >= FLAME.narrowestLabel && el("span", { class: moved && "cause" }, nameOf(edge.to)),
    );
  }

  function draw() {
    let top = { edge: root, work: totals[shownSide()], path: [] };
    for (const name of viewedList("flame")) {
      const next = below(top).find((frame) => nameOf(frame.edge.to) === name);
      if (!next) break;
      top = next;
    }
    const pixels = chart.clientWidth / top.work;
    const placed = [];
    let deeper = false;
    (function place(frame, x, depth) {
      if (depth === FLAME.rows) return void (deeper = true);
      placed.push([frame, x, frame.work * pixels, depth]);
      for (const child of below(frame)) {
        if (child.work * pixels < FLAME.narrowest) break;
        place(child, x, depth + 1);
        x += child.work * pixels;
      }
    })(top, 0, 0);
    // A change of less than a tenth of the work in view stays pale.
    const largest = Math.max(top.work / 10, d3.max(placed, ([{ edge }]) => Math.abs(growth(edge))) ?? 0);
    replaceTiles(
      chart,
      placed.map((each) => tile(...each, largest)),
    );
    chart.style.height = `${(d3.max(placed, (each) => each[3]) + 1) * FLAME.row}px`;
    byId("flame-deeper").hidden = !deeper;
    const control = (title, onclick, pressed) =>
      el("button", { class: "control", onclick, "aria-pressed": pressed }, title);
    const sides = totals.length > 1 ? ["A", "B"] : [];
    const act = (change) => (event) => {
      const index = [...byId("flame-tools").children].indexOf(event.target);
      change();
      (byId("flame-tools").children[index] ?? chart.firstChild).focus({ preventScroll: true });
    };
    const choose = (side) => changeView({ side: side === "A" && side, at: "work" });
    byId("flame-tools").replaceChildren(
      ...[
        sides.map((side, i) =>
          control(
            `Work in ${side}`,
            act(() => choose(side)),
            `${i === shownSide()}`,
          ),
        ),
        top.path.length > 0 &&
          control(
            "All work",
            act(() => zoom([])),
          ),
        top.path.length > 1 &&
          control(
            "Up to its caller",
            act(() => zoom(top.path.slice(0, -1))),
          ),
        idOf(top.edge.to) !== null && el("span", {}, "Open ", methodLink(page, idOf(top.edge.to))),
      ]
        .flat()
        .filter(Boolean),
    );
  }

  if (totals.length > 1) {
    byId("flame-legend").append(
      causeChip({ key: "ranMore", label: "more work in B" }),
      causeChip({ key: "ranLess", label: "less work in B" }),
    );
  }
  walkByArrows(chart);
  watchView(["flame", "side"], draw);
  whenSized(chart, draw);
}
