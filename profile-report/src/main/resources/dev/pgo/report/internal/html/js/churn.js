// What each day's update changed, as three rows of bars on one scale: daily, blended and held.

const CHURN = { row: 70, title: 22, axis: 18 };

function startChurn({ churn, recommended }) {
  const days = churn.map(({ date, daily, blended, held }) => {
    const figures = (key) => [daily[key], blended[key], held[key]];
    return { date, records: figures("records"), flips: figures("flips") };
  });
  const ways = ["Each day alone", `Blend of ${plural(recommended.days, "day")}`, "That blend, held"];
  const measures = [
    ["records", "Methods updated", "Methods whose counts were replaced. Each may get other machine code."],
    ["flips", "Decisions changed", "Decisions that changed, by a model of the compiler."],
  ];
  const charts = measures.map(([, title, hint]) => {
    const chart = el("div");
    byId("churn-chart").append(el("div", {}, el("h3", {}, title), el("p", { class: "hint" }, hint), chart));
    return chart;
  });
  measures.forEach(([key, title], i) =>
    whenSized(charts[i], (width) => charts[i].replaceChildren(churnChart(width, days, key, title, ways))),
  );
}

function churnChart(width, days, key, title, ways) {
  const x = d3
    .scaleBand(
      days.map((day) => day.date),
      [0, width],
    )
    .paddingInner(0.2);
  const most = d3.max(days.flatMap((day) => day[key]));
  const tall = d3.scaleLinear([0, most || 1], [0, CHURN.row - CHURN.title - 4]);
  const spoken = ways.map((name, way) => `${name}: ${days.map((day) => day[key][way]).join(", ")}`).join(". ");
  const height = ways.length * CHURN.row + CHURN.axis;
  const svg = d3.create("svg").attr("width", width).attr("height", height);
  svg.attr("role", "img").attr("aria-label", `${title}. ${spoken}`);
  const text = (words, left, top, anchor) =>
    svg.append("text").attr("x", left).attr("y", top).attr("text-anchor", anchor).text(words);
  ways.forEach((name, way) => {
    const floor = (way + 1) * CHURN.row;
    const value = (day) => day[key][way];
    const size = (day) => (value(day) ? Math.max(3, tall(value(day))) : 1);
    const level = floor - CHURN.row + CHURN.title - 3;
    text(name, 0, level, "start").attr("class", "strong");
    text(
      `${formatCount(d3.sum(days, value))} in all, at most ${formatCount(d3.max(days, value))}`,
      width,
      level,
      "end",
    );
    svg
      .append("g")
      .selectAll("rect")
      .data(days)
      .join("rect")
      .attr("class", (day) => (value(day) ? "churn" : "churn none"))
      .attr("x", (day) => x(day.date))
      .attr("y", (day) => floor - size(day))
      .attr("width", x.bandwidth())
      .attr("height", size)
      .on("pointerenter", (event, day) =>
        showTooltip(event.target, [
          `${day.date}: ${title}`,
          ...ways.map((each, i) => `${each}: ${formatCount(day[key][i])}`),
        ]),
      )
      .on("pointerleave", hideTooltip);
  });
  text(days[0].date, 0, height - 3, "start");
  if (days.length > 1) text(days.at(-1).date, width, height - 3, "end");
  return svg.node();
}
