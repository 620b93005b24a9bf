// The overlap of every run with every other, from the "matrix" of the JSON report.

const HEATMAP = { largestCell: 76, smallestCell: 6, legibleCell: 44, top: 26, leastRange: 0.01 };

function startHeatmap({ matrix }) {
  const runs = matrix.map((row) => ({ name: row.file, number: row.run, outlier: row.outlier }));
  const overlaps = matrix.map((row) => row.overlaps);
  // Without a least range, the slightest noise would fill the whole scale and look alarming.
  const range = Math.max(HEATMAP.leastRange, 1 - d3.min(overlaps.flat()));
  byId("heatmap-legend").append(
    el("span", {}, "Overlap 100%", el("span", { class: "ramp" }), formatPercent(1 - range, 1)),
    runs.some((run) => run.outlier) ? el("span", {}, "▶ outlier, with its row and column framed") : "",
  );
  whenSized(byId("heatmap-chart"), (width) => drawHeatmap(width, runs, overlaps, range));
}

function drawHeatmap(width, runs, overlaps, range) {
  const { largestCell, smallestCell, legibleCell, top } = HEATMAP;
  const longest = Math.min(30, Math.floor(width / 22));
  const label = (run) =>
    `${run.outlier ? "▶ " : ""}${run.name.length > longest ? `…${run.name.slice(1 - longest)}` : run.name}`;
  const left = 34 + 6.8 * d3.max(runs, (run) => label(run).length);
  const cell = Math.max(smallestCell, Math.min(largestCell, Math.floor(Math.min(width - left - 4, 900) / runs.length)));
  const rowHeight = Math.min(cell, 30, Math.max(smallestCell, Math.floor(640 / runs.length)));
  const x = d3.scaleBand(d3.range(runs.length), [left, left + cell * runs.length]);
  const y = d3.scaleBand(d3.range(runs.length), [top, top + rowHeight * runs.length]);
  const svg = d3
    .select("#heatmap-chart")
    .html(null)
    .append("svg")
    .attr("width", x.range()[1] + 4)
    .attr("height", y.range()[1] + 4);
  const add = (tag, style, items) => svg.append("g").selectAll(tag).data(items).join(tag).attr("class", style);
  const cover = (rects, column, row, columns, rows) =>
    rects
      .attr("x", (d) => x(column(d)))
      .attr("y", (d) => y(row(d)))
      .attr("width", cell * columns - 1)
      .attr("height", rowHeight * rows - 1);

  const pairs = d3.cross(x.domain(), x.domain());
  const cells = add("rect", ([row, column]) => (row === column ? "cell self" : "cell shaded"), pairs)
    .call(
      cover,
      (pair) => pair[1],
      (pair) => pair[0],
      1,
      1,
    )
    .style("--depth", ([row, column]) => (1 - overlaps[row][column]) / range);
  if (cell >= legibleCell) {
    add(
      "text",
      "cell-value",
      pairs.filter(([row, column]) => row !== column),
    )
      .attr("x", (pair) => x(pair[1]) + cell / 2)
      .attr("y", (pair) => y(pair[0]) + rowHeight / 2 + 4)
      .text(([row, column]) => formatPercent(overlaps[row][column], 1).replace("%", ""));
  }
  const outliers = x.domain().filter((i) => runs[i].outlier);
  add("rect", "outlier-frame", outliers).call(
    cover,
    () => 0,
    (i) => i,
    runs.length,
    1,
  );
  add("rect", "outlier-frame", outliers).call(
    cover,
    (i) => i,
    () => 0,
    1,
    runs.length,
  );

  const labelled = (room, size) => {
    const every = Math.ceil(room / size);
    return x
      .domain()
      .filter((i) => runs[i].outlier || (i % every === 0 && outliers.every((o) => Math.abs(o - i) >= every)));
  };
  const weight = (i) => (runs[i].outlier ? "strong" : null);
  const middle = (i) => y(i) + rowHeight / 2 + 3;
  add("text", weight, labelled(13, rowHeight))
    .attr("x", left - 32)
    .attr("y", middle)
    .attr("text-anchor", "end")
    .text((i) => label(runs[i]));
  add("text", weight, labelled(13, rowHeight))
    .attr("x", left - 6)
    .attr("y", middle)
    .attr("text-anchor", "end")
    .text((i) => runs[i].number);
  add("text", weight, labelled(20, cell))
    .attr("x", (i) => x(i) + cell / 2)
    .attr("y", top - 8)
    .attr("text-anchor", "middle")
    .text((i) => runs[i].number);

  const cursor = svg.append("rect").attr("class", "cursor");
  let at = [0, 1];
  function pick([row, column]) {
    at = [row, column];
    cursor.call(
      cover,
      () => column,
      () => row,
      1,
      1,
    );
    const named = (i) => `Run ${runs[i].number}: ${runs[i].name}${runs[i].outlier ? " (outlier)" : ""}`;
    showTooltip(cursor.node(), [`Overlap ${formatPercent(overlaps[row][column])}`, named(row), named(column)]);
  }
  cells.on("pointerenter", (_, pair) => pick(pair));
  svg
    .attr("tabindex", 0)
    .attr("role", "application")
    .attr("aria-label", "Heat map of the overlap between runs. Arrow keys move between its cells.")
    .on("focus", () => pick(at))
    .on("pointerleave blur", () => {
      cursor.attr("width", 0);
      hideTooltip();
    })
    .on("keydown", (event) => {
      const axis = event.key === "ArrowUp" || event.key === "ArrowDown" ? 0 : 1;
      const next = stepped(event, at[axis], runs.length);
      if (next !== null) pick(at.with(axis, next));
    });
}
