// What each blend window gains in steadiness and loses in lag, as three small charts over the same windows.

function startBlend({ blend, recommended }) {
  const measures = [
    {
      key: "overlap",
      title: "Day-to-day overlap",
      hint: "Higher is steadier. The scale does not start at 0.",
      format: formatPercent,
    },
    { key: "flips", title: "Compiler decisions changed per update", hint: "Lower is steadier.", format: d3.format(",.1~f"), fromZero: true },
    {
      key: "prediction",
      title: "Overlap with the next day's runs",
      hint: "Lower lags more. The scale does not start at 0.",
      format: formatPercent,
    },
  ];
  for (const measure of measures) {
    const chart = blendChart(measure, blend, recommended.days);
    byId("blend-chart").append(
      el("div", {}, el("h3", {}, measure.title), el("p", { class: "hint" }, measure.hint), chart),
    );
  }
}

function blendChart({ key, title, format, fromZero }, windows, recommended) {
  const [width, height, floor] = [360, 200, 176];
  const value = (window) => window[key];
  const [least, most] = d3.extent(windows, value);
  const x = d3.scaleBand(
    windows.map((window) => window.days),
    [0, width],
  );
  const y = d3.scaleLinear(fromZero ? [0, most || 1] : [Math.min(least, most - 0.001), most], [floor - 14, 50]);
  const centre = (window) => x(window.days) + x.bandwidth() / 2;
  const spoken = windows.map((window) => `${plural(window.days, "day")}: ${format(value(window))}`).join("; ");
  const svg = d3
    .create("svg")
    .attr("viewBox", [0, 0, width, height])
    .attr("role", "img")
    .attr("aria-label", `${title}. ${spoken}`);
  const add = (tag, items) => svg.append("g").selectAll(tag).data(items).join(tag);
  const label = (items, top, text) =>
    add("text", items).attr("x", centre).attr("y", top).attr("text-anchor", "middle").text(text);

  const chosen = windows.filter((window) => window.days === recommended);
  add("rect", chosen)
    .attr("class", "chosen")
    .attr("x", (window) => x(window.days) - 6)
    .attr("y", 4)
    .attr("width", x.bandwidth() + 12)
    .attr("height", height - 4)
    .attr("rx", 6);
  label(chosen, 19, "recommended").style("font-size", "10.5px");
  svg
    .append("path")
    .attr("class", "trend")
    .attr("d", d3.line(centre, (window) => y(value(window)))(windows));
  add("circle", windows)
    .attr("class", (window) => (window.standing === "unfilled" ? "point unfilled" : "point"))
    .attr("cx", centre)
    .attr("cy", (window) => y(value(window)))
    .attr("r", 5);
  label(
    windows,
    (window) => y(value(window)) - 13,
    (window) => format(value(window)),
  ).attr("class", "strong halo");
  label(windows, height - 8, (window) => plural(window.days, "day"));
  return svg.node();
}
