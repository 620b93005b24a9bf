// Each method's share of A against its share of B, on logarithmic axes. A share of zero lies in a strip beside the axis.

const SCATTER = { height: 400, left: 74, right: 14, top: 8, bottom: 42, strip: 22, decades: 7, marks: 300 };

/** The symbol of each cause and the degrees that it is turned by, to look like its mark in theme.css. */
const CAUSE_SYMBOLS = {
  ranMore: [d3.symbolTriangle, 0],
  ranLess: [d3.symbolTriangle, 180],
  changedInside: [d3.symbolSquare, 45],
  codeChanged: [d3.symbolSquare, 0],
  renamed: [d3.symbolStar, 0],
  appeared: [d3.symbolCross, 0],
  vanished: [d3.symbolCross, 45],
};
const causeSymbol = (method) => CAUSE_SYMBOLS[method.cause.key] ?? [d3.symbolCircle, 0];

function startScatter(page) {
  const measured = page.methods.filter((method) => !method.shares.includes(null));
  const shares = page.methods.flatMap((method) => method.shares).filter((share) => share > 0);
  const top = Math.ceil(Math.log10(d3.max(shares)));
  const bottom = Math.min(top - 2, Math.max(top - SCATTER.decades, Math.floor(Math.log10(d3.min(shares)))));
  const decades = d3.range(bottom, top + 1).map((power) => Number(`1e${power}`));
  const plotted = d3.sort(
    measured.filter((m) => d3.max(m.shares) >= decades[0]),
    (m) => -m.distance,
  );
  const colder = measured.length - plotted.length;
  const marked = plotted.filter((method) => method.cause).slice(0, SCATTER.marks);
  byId("scatter-legend").append(
    ...usedCauses({ ...page, methods: marked }).map(causeChip),
    marked.length < plotted.length ? causeChip({ key: "unchanged", label: "small loss or none" }) : "",
    colder ? el("span", {}, `Not drawn: ${plural(colder, "method")} under ${decadeLabel(decades[0])}`) : "",
    page.omitted.count ? el("span", {}, `Left out of this page: ${plural(page.omitted.count, "colder method")}`) : "",
  );
  whenSized(byId("scatter-chart"), (width) => drawScatter(width, decades, plotted, marked));
}

function decadeLabel(share) {
  return `${(share * 100).toFixed(Math.max(0, Math.round(-Math.log10(share * 100))))}%`;
}

function drawScatter(width, decades, plotted, marked) {
  const { height, left, right, top, bottom, strip } = SCATTER;
  const floor = height - bottom;
  const domain = [decades[0], decades.at(-1)];
  const x = d3.scaleLog(domain, [left + strip + 6, width - right]).clamp(true);
  const y = d3.scaleLog(domain, [floor - strip - 6, top]).clamp(true);
  const place = ({ shares: [a, b] }) => [a ? x(a) : left + strip / 2, b ? y(b) : floor - strip / 2];
  const svg = d3.select("#scatter-chart").html(null).append("svg").attr("width", width).attr("height", height);
  const text = (words, at, anchor = "middle") =>
    svg.append("text").attr("transform", at).attr("text-anchor", anchor).text(words);

  svg
    .append("path")
    .attr("class", "gutter")
    .attr("d", `M${left},${top}h${strip}V${floor - strip}H${width - right}V${floor}H${left}z`);
  const everyNth = Math.ceil((decades.length * 62) / (width - left));
  const xTicks = decades.filter((_, i) => i > 0 && (decades.length - 1 - i) % everyNth === 0);
  svg
    .append("g")
    .attr("class", "axis")
    .attr("transform", `translate(0,${floor})`)
    .call(
      d3
        .axisBottom(x)
        .tickValues(xTicks)
        .tickFormat(decadeLabel)
        .tickSize(top - floor)
        .tickPadding(6),
    );
  svg
    .append("g")
    .attr("class", "axis")
    .attr("transform", `translate(${left},0)`)
    .call(
      d3
        .axisLeft(y)
        .tickValues(decades.slice(1))
        .tickFormat(decadeLabel)
        .tickSize(left + right - width)
        .tickPadding(6),
    );
  svg.selectAll(".axis").attr("font-size", null).attr("font-family", null);
  text("0", `translate(${left + strip / 2},${floor + 14})`);
  text("0", `translate(${left - 6},${floor - strip / 2 + 4})`, "end");
  text("Share of A", `translate(${(left + width) / 2},${height - 6})`).attr("class", "strong");
  text("Share of B", `translate(11,${floor / 2}) rotate(-90)`).attr("class", "strong");
  text("hotter in B", `translate(${left + strip + 10},${top + 16})`, "start");
  text("hotter in A", `translate(${width - right - 6},${floor - strip - 12})`, "end");
  svg.append("path").attr("class", "diagonal").attr("d", d3.line(x, y)(domain));

  // Thousands of dots are slow to paint, so those that would cover each other are drawn once, all in one path.
  const isMarked = new Set(marked);
  const dots = new Set(
    plotted.filter((m) => !isMarked.has(m)).map((m) => `M${place(m).map((at) => 2 * Math.round(at / 2))}h0`),
  );
  svg
    .append("path")
    .attr("class", "dots")
    .attr("d", [...dots].join(""));
  const area = d3.scaleSqrt([0, marked[0]?.distance ?? 1], [14, 150]);
  svg
    .append("g")
    .selectAll("path")
    .data(d3.reverse(marked))
    .join("path")
    .attr("class", "mark")
    .attr("data-cause", (m) => m.cause.key)
    .attr("d", (m) => d3.symbol(causeSymbol(m)[0], area(m.distance))())
    .attr("transform", (m) => `translate(${place(m)}) rotate(${causeSymbol(m)[1]})`);
  exploreScatter(svg, plotted, place);
}

/** Lets the pointer pick the nearest method, and the arrow keys walk the methods from the largest distance down. */
function exploreScatter(svg, plotted, place) {
  let index;
  const nearest = (event) =>
    (index ??= d3.quadtree(
      plotted,
      (m) => place(m)[0],
      (m) => place(m)[1],
    )).find(...d3.pointer(event), 24);
  const cursor = svg.append("circle").attr("class", "cursor");
  let picked;
  function pick(method) {
    picked = method;
    cursor.attr("r", method ? 9 : 0);
    svg.style("cursor", method ? "pointer" : null);
    if (!method) return hideTooltip();
    cursor.attr("transform", `translate(${place(method)})`);
    showTooltip(cursor.node(), describeMethod(method));
  }
  svg
    .attr("tabindex", 0)
    .attr("role", "application")
    .attr(
      "aria-label",
      "Scatter plot of methods. Arrow keys go from the largest difference down; Enter opens a method.",
    )
    .on("pointermove pointerdown", (event) => pick(nearest(event)))
    .on("pointerleave blur", () => pick(undefined))
    .on("focus", () => svg.node().matches(":focus-visible") && pick(picked ?? plotted[0]))
    .on("click", (event) => {
      const method = nearest(event);
      if (method) openMethod(method);
    })
    .on("keydown", (event) => {
      const next = stepped(event, plotted.indexOf(picked), plotted.length);
      if (next !== null) pick(plotted[next]);
      if (event.key === "Enter" && picked) {
        event.preventDefault();
        openMethod(picked);
      }
    });
}
