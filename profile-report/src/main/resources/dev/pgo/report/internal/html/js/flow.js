// A method's flow graph: its blocks in code order, with the jumps between them as arrows in the margin.

const FLOW = { lane: 11, widestMargin: 170, narrowMargin: 36, ways: 8, movedOdds: 0.1 };

/** One labelled bar for each side. A side whose value is null does not have the thing measured. */
function pairedBars(values, size, format) {
  const sides = values.length > 1 ? ["A", "B"] : [""];
  const rows = values.map((value, side) => [
    el("span", {}, sides[side]),
    bar(value === null ? 0 : size(value), sides[side] === "A" ? "side-a" : "side-b"),
    el("span", {}, value === null ? "–" : format(value)),
  ]);
  return el("div", { class: "pair" }, rows);
}

const oddsBars = (odds) =>
  pairedBars(
    odds,
    (share) => share,
    (share) => formatPercent(share, 1),
  );

/** Returns the graph's element. Its arrows are drawn once the rows have their places. */
function flowGraph({ sampled }, details) {
  const blocks = details.blocks.map(([title, remark, counts, first, last]) => ({ title, remark, counts, first, last }));
  const edges = details.edges.map(([from, to, target, counts, odds]) => ({ from, to, target, counts, odds }));
  const leaving = d3.group(edges, (edge) => edge.from);
  const jumps = assignLanes(edges.filter((edge) => edge.to >= 0 && edge.to !== edge.from + 1));
  const lanes = d3.max(jumps, (edge) => edge.lane + 1) ?? 0;
  const laneWidth = Math.min(FLOW.lane, (innerWidth > NARROW ? FLOW.widestMargin : FLOW.narrowMargin) / lanes);
  const margin = lanes ? 14 + lanes * laneWidth : 2;
  const largest = d3.max((blocks[0].counts ? blocks : edges).flatMap((item) => item.counts));
  const countBars = (counts) => pairedBars(counts, (count) => count / largest, formatBrief);
  const [figure, none] = sampled ? ["Samples", "no samples"] : ["Times run", "never ran"];
  const svg = d3.create("svg").attr("aria-hidden", true);

  const rows = blocks.map((block, index) => {
    const ways = leaving.get(index) ?? [];
    const light = (on) => svg.selectAll(".edge").classed("lit", (edge) => on && edge.from === index);
    const idle = block.counts?.every((count) => !count);
    const edit = ["added", "removed"].includes(block.remark) && block.remark;
    return el(
      "tr",
      {
        class: ways.some(oddsMoved) ? "moved" : idle && "idle",
        "data-first": block.first,
        "data-last": Math.max(block.first, block.last),
        onpointerenter: () => light(true),
        onpointerleave: () => light(false),
      },
      el(
        "td",
        {},
        el(
          "div",
          { class: "block", "data-edit": edit, tabindex: edit && -1 },
          block.title,
          block.remark && el("small", {}, block.remark),
        ),
      ),
      el("td", {}, idle ? el("span", { class: "hint" }, none) : block.counts && countBars(block.counts)),
      el("td", {}, idle || (block.counts && ways.length < 2) ? null : waysOut(ways, countBars)),
    );
  });
  const titles = ["Block", blocks[0].counts ? figure : "", edges.length ? "Goes on to" : ""];
  const table = el(
    "table",
    {},
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        titles.map((title) => el("th", {}, title)),
      ),
    ),
    el("tbody", {}, rows),
  );
  const graph = el("div", { class: "flow", style: `--gutter:${margin}px` }, table, svg.node());
  new ResizeObserver(() => drawArrows(svg, graph, edges, laneWidth)).observe(graph);
  return graph;
}

function oddsMoved({ odds }) {
  return odds?.length > 1 && !odds.includes(null) && Math.abs(odds[0] - odds[1]) >= FLOW.movedOdds;
}

function waysOut(ways, countBars) {
  const weight = (edge) => d3.max(edge.odds ?? edge.counts) ?? 0;
  const kept = new Set(d3.sort(ways, (edge) => -weight(edge)).slice(0, FLOW.ways));
  const way = (edge) => {
    const bars = edge.odds ? oddsBars(edge.odds) : countBars(edge.counts);
    return el(
      "div",
      { class: "way", title: edge.counts.map((n) => formatCount(n ?? 0)).join(" and ") + " times" },
      `→ ${edge.target}`,
      bars,
    );
  };
  const rest = ways.length - kept.size;
  return [
    ways.filter((edge) => kept.has(edge)).map(way),
    rest > 0 && el("p", { class: "hint" }, `and ${plural(rest, "rarer target")}`),
  ];
}

/** Gives each jump the innermost lane that is free along its span, shortest jumps first. */
function assignLanes(jumps) {
  const lanes = [];
  for (const jump of d3.sort(jumps, (edge) => Math.abs(edge.to - edge.from))) {
    const [low, high] = d3.extent([jump.from, jump.to]);
    const clashes = (other) =>
      other.to !== jump.to && Math.max(other.from, other.to) >= low && Math.min(other.from, other.to) <= high;
    const free = lanes.findIndex((lane) => !lane.some(clashes));
    jump.lane = free < 0 ? lanes.push([]) - 1 : free;
    lanes[jump.lane].push(jump);
  }
  return jumps;
}

function drawArrows(svg, graph, edges, laneWidth) {
  const origin = graph.getBoundingClientRect();
  const boxes = [...graph.querySelectorAll(".block")].map((block) => {
    const { left, top, width, height } = block.getBoundingClientRect();
    return { left: left - origin.left, top: top - origin.top, width, height };
  });
  const route = (edge) => {
    const [from, to] = [boxes[edge.from], boxes[edge.to]];
    const path = d3.path();
    if (edge.lane === undefined) {
      const inset = innerWidth > NARROW ? from.width / 2 : 9;
      path.moveTo(from.left + inset, from.top + from.height);
      path.lineTo(to.left + inset, to.top - 6);
    } else {
      const [start, end] = [from.top + from.height * 0.72, to.top + to.height * 0.3];
      const lane = from.left - 14 - (edge.lane + 0.5) * laneWidth;
      path.moveTo(from.left, start);
      path.arcTo(lane, start, lane, end, 5);
      path.arcTo(lane, end, to.left, end, 5);
      path.lineTo(to.left - 6, end);
    }
    return path.toString();
  };
  const taken = (edge) => d3.max(edge.counts) ?? 0;
  const thickness = d3.scaleSqrt([0, d3.max(edges, taken) || 1], [1, 3]);
  svg
    .html(null)
    .append("marker")
    .attr("id", "arrow")
    .attr("markerUnits", "userSpaceOnUse")
    .attr("orient", "auto")
    .attr("markerWidth", 8)
    .attr("markerHeight", 9)
    .attr("refX", 1)
    .attr("refY", 4.5)
    .append("path")
    .attr("d", "M0,0L7,4.5L0,9z");
  svg
    .append("g")
    .selectAll("path")
    .data(edges.filter((edge) => edge.to >= 0))
    .join("path")
    .attr("class", (edge) => (taken(edge) ? "edge" : "edge idle"))
    .attr("stroke-width", (edge) => thickness(taken(edge)))
    .attr("marker-end", "url(#arrow)")
    .attr("d", route);
}
