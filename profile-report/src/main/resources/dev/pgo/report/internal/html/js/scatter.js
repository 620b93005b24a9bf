// Each method's share of A against its share of B, on logarithmic axes. A share of zero lies in a strip beside the axis.

const SCATTER = { height: 400, left: 74, right: 20, top: 8, bottom: 42, strip: 22, decades: 7, slight: 1e-4 };
/** One mark for so many pixels of the plot, and a name for the first few. Zooming in brings out more of both. */
const SCATTER_ROOM = { pixelsPerMark: 2500, names: 5, letters: 36, mostZoom: 256 };

/** The symbol of each cause and the degrees that it is turned by, to look like its mark in theme.css. */
const CAUSE_SYMBOLS = {
  ranMore: [d3.symbolTriangle, 0],
  ranLess: [d3.symbolTriangle, 180],
  changedInside: [d3.symbolSquare, 45],
  codeChanged: [d3.symbolSquare, 0],
  renamed: [d3.symbolStar, 0],
  codeMoved: [d3.symbolWye, 0],
  appeared: [d3.symbolCross, 0],
  vanished: [d3.symbolCross, 45],
};
const causeSymbol = (method) => CAUSE_SYMBOLS[method.cause.key] ?? [d3.symbolCircle, 0];

function startScatter(page) {
  const measured = page.methods.filter((method) => !method.shares.includes(null));
  // The axes end above the coldest methods, which together hold next to nothing and would crowd the others together.
  let below = 0;
  const shares = d3
    .sort(page.methods, (method) => method.heat)
    .filter((method) => (below += method.heat) > SCATTER.slight || (method.flagged && page.marksFlagged))
    .flatMap((method) => method.shares)
    .filter((share) => share > 0);
  const top = Math.ceil(Math.log10(d3.max(shares)));
  const bottom = Math.min(top - 2, Math.max(top - SCATTER.decades, Math.floor(Math.log10(d3.min(shares)))));
  const decades = d3.range(bottom, top + 1).map((power) => Number(`1e${power}`));
  const plotted = d3.sort(
    measured.filter((m) => d3.max(m.shares) >= decades[0]),
    (m) => -m.aligned,
  );
  const colder = measured.length - plotted.length;
  const notable = plotted.filter((method) => method.cause && (method.flagged || !page.marksFlagged));
  byId("scatter-legend").append(
    ...usedCauses({ ...page, methods: notable }).map(causeChip),
    causeChip({ key: "unchanged", label: "other methods" }),
    colder ? el("span", {}, `Not drawn: ${plural(colder, "method")} under ${shareLabel(decades[0])}`) : "",
    page.omitted.count ? el("span", {}, `Left out of this page: ${plural(page.omitted.count, "colder method")}`) : "",
  );
  // The element stays through every redrawing, and so does the focus.
  const svg = d3.select("#scatter-chart").append("svg").attr("height", SCATTER.height);
  const picture = svg.append("g");
  const explorer = exploreScatter(svg);
  zoomScatter(svg, (width, zoom) => explorer(drawScatter(picture.html(null), width, zoom, decades, plotted, notable)));
}

const shareLabel = (share) => `${d3.format(".3~r")(share * 100)}%`;

/** Zooms by buttons, keys, pinch or Ctrl and the wheel. The address holds the factor and the corner, as fractions. */
function zoomScatter(svg, draw) {
  let size;
  const zoom = d3
    .zoom()
    .scaleExtent([1, SCATTER_ROOM.mostZoom])
    .duration(0)
    .clickDistance(4)
    // Until the plot is zoomed, the wheel and a finger scroll the page.
    .filter((event) =>
      event.type === "wheel" ? event.ctrlKey : d3.zoomTransform(svg.node()).k > 1 || event.touches?.length > 1,
    )
    .on("zoom", ({ transform }) => draw(size[0], transform))
    .on("end", ({ sourceEvent }) => sourceEvent && record());
  function record() {
    const { k, x, y } = d3.zoomTransform(svg.node());
    const parts = [k, -x / k / size[0], -y / k / size[1]].map(d3.format(".5~f"));
    changeView({ scatter: k > 1 ? parts.join("_") : "", at: "scatter" }, "scatter");
  }
  function follow() {
    const [k, x, y] = viewed("scatter").split("_").map(Number);
    const valid = k > 1 && k <= SCATTER_ROOM.mostZoom && [x, y].every((part) => part >= 0 && part < 1);
    const wanted = valid ? d3.zoomIdentity.scale(k).translate(-x * size[0], -y * size[1]) : d3.zoomIdentity;
    byId("scatter-reset").disabled = !valid;
    svg.call(zoom.transform, wanted);
  }
  function scale(factor) {
    // The hottest methods are at the top right, so a whole plot zooms towards there, or else towards the cursor.
    const cursor = svg.select(".cursor");
    const corner = d3.zoomTransform(svg.node()).k === 1 ? [size[0] * 0.85, size[1] * 0.15] : undefined;
    svg.call(zoom.scaleBy, factor, cursor.datum() ?? corner);
    record();
  }
  const factors = { "+": 2, "=": 2, "-": 0.5, 0: 0 };
  svg.on("keydown.zoom", (e) => e.key in factors && !e.ctrlKey && !e.metaKey && scale(factors[e.key]));
  byId("scatter-in").addEventListener("click", () => scale(2));
  byId("scatter-out").addEventListener("click", () => scale(0.5));
  byId("scatter-reset").addEventListener("click", () => {
    scale(0);
    byId("scatter-in").focus();
  });
  svg.call(zoom).on("dblclick.zoom", null);
  whenSized(byId("scatter-chart"), (width) => {
    size = [width, SCATTER.height];
    svg.attr("width", width);
    zoom.extent([[0, 0], size]).translateExtent([[0, 0], size]);
    follow();
  });
  watchView(["scatter"], follow);
}

/** Draws the part that is in view, and returns its methods and their places. */
function drawScatter(svg, width, zoom, decades, plotted, notable) {
  const { height, left, right, top, bottom, strip } = SCATTER;
  const floor = height - bottom;
  const domain = [decades[0], decades.at(-1)];
  const x = zoom.rescaleX(d3.scaleLog(domain, [left + strip + 6, width - right]));
  const y = zoom.rescaleY(d3.scaleLog(domain, [floor - strip - 6, top]));
  const drawn = (share) => Math.max(share, domain[0]);
  const within = (scale, share) => share >= scale.domain()[0] * 0.999 && share <= scale.domain()[1] * 1.001;
  const inView = ({ shares: [a, b] }) => (!a || within(x, drawn(a))) && (!b || within(y, drawn(b)));
  const place = ({ shares: [a, b] }) => [a ? x(drawn(a)) : left + strip / 2, b ? y(drawn(b)) : floor - strip / 2];
  const visible = plotted.filter(inView);
  const marked = notable.filter(inView).slice(0, (width * height) / SCATTER_ROOM.pixelsPerMark);
  const text = (words, at, anchor = "middle") =>
    svg.append("text").attr("transform", at).attr("text-anchor", anchor).text(words);

  svg
    .append("path")
    .attr("class", "gutter")
    .attr("d", `M${left},${top}h${strip}V${floor - strip}H${width - right}V${floor}H${left}z`);
  svg
    .append("g")
    .attr("class", "axis")
    .attr("transform", `translate(0,${floor})`)
    .call(
      d3
        .axisBottom(x)
        .tickValues(shareTicks(x, 62))
        .tickFormat(shareLabel)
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
        .tickValues(shareTicks(y, 30))
        .tickFormat(shareLabel)
        .tickSize(left + right - width)
        .tickPadding(6),
    );
  svg.selectAll(".axis").attr("font-size", null).attr("font-family", null);
  text("0", `translate(${left + strip / 2},${floor + 14})`);
  text("0", `translate(${left - 6},${floor - strip / 2 + 4})`, "end");
  text("Share of A", `translate(${(left + width) / 2},${height - 6})`).attr("class", "strong");
  text("Share of B", `translate(11,${floor / 2}) rotate(-90)`).attr("class", "strong");
  if (zoom.k === 1) {
    text("hotter in B", `translate(${left + strip + 10},${top + 16})`, "start");
    text("hotter in A", `translate(${width - right - 6},${floor - strip - 12})`, "end");
  }
  const equal = [Math.max(x.domain()[0], y.domain()[0]), Math.min(x.domain()[1], y.domain()[1])];
  if (equal[0] < equal[1]) svg.append("path").attr("class", "diagonal").attr("d", d3.line(x, y)(equal));

  // Thousands of dots are slow to paint, so those that would cover each other are drawn once, all in one path.
  const isMarked = new Set(marked);
  const dots = new Set(
    visible.filter((m) => !isMarked.has(m)).map((m) => `M${place(m).map((at) => 2 * Math.round(at / 2))}h0`),
  );
  svg
    .append("path")
    .attr("class", "dots")
    .attr("d", [...dots].join(""));
  const area = d3.scaleSqrt([0, marked[0]?.aligned || 1], [14, 150]);
  svg
    .append("g")
    .selectAll("path")
    .data(d3.reverse(marked))
    .join("path")
    .attr("class", "mark")
    .attr("data-cause", (m) => m.cause.key)
    .attr("d", (m) => d3.symbol(causeSymbol(m)[0], area(m.aligned))())
    .attr("transform", (m) => `translate(${place(m)}) rotate(${causeSymbol(m)[1]})`);
  const named = [];
  for (const method of marked.slice(0, SCATTER_ROOM.names)) {
    const [at, level] = place(method);
    const name = withoutMiddle(withoutParameters(method.label), SCATTER_ROOM.letters);
    const start = at - 10 - name.length * 6.5 > left ? at - 10 - name.length * 6.5 : at + 10;
    const end = start + name.length * 6.5;
    if (end > width || named.some((n) => Math.abs(n.level - level) < 14 && n.start < end && start < n.end)) continue;
    named.push({ start, end, level });
    text(name, `translate(${start < at ? end : start},${level + 4})`, start < at ? "end" : "start").attr(
      "class",
      "halo",
    );
  }
  return { visible, place };
}

/** Returns round shares that lie at least so many pixels apart, and clear of the strip's "0". */
function shareTicks(scale, room) {
  const [low, high] = scale.domain();
  const powers = d3.range(Math.ceil(Math.log10(high)), Math.floor(Math.log10(low)) - 1, -1);
  const steps = high / low > 300 ? [1] : [5, 2, 1];
  const round = powers.flatMap((power) => steps.map((step) => Number(`${step}e${power}`)));
  const kept = [];
  for (const share of high / low > 5 ? round : d3.ticks(high, low, 8)) {
    const apart = (other, pixels) => Math.abs(scale(share) - scale(other)) >= pixels;
    if (share > low && share <= high * 1.001 && apart(low, room / 3) && kept.every((other) => apart(other, room)))
      kept.push(share);
  }
  return kept;
}

/**
 * Lets the pointer pick the nearest method, and the arrow keys walk the methods from the largest gap down. Returns a
 * function to be told of each new drawing.
 */
function exploreScatter(svg) {
  let drawing, index, picked, walked;
  const nearest = (event) =>
    (index ??= d3.quadtree(
      drawing.visible,
      (m) => drawing.place(m)[0],
      (m) => drawing.place(m)[1],
    )).find(...d3.pointer(event), 24);
  const cursor = svg.append("circle").attr("class", "cursor");
  function pick(method) {
    picked = method;
    cursor.attr("r", method ? 9 : 0).datum(method ? drawing.place(method) : null);
    svg.style("cursor", method ? "pointer" : null);
    if (!method) return hideTooltip();
    cursor.attr("transform", `translate(${cursor.datum()})`);
    showTooltip(cursor.node(), describeMethod(method));
  }
  const walk = (method) => pick((walked = drawing.visible.includes(method) ? method : drawing.visible[0]));
  svg
    .attr("tabindex", 0)
    .attr("role", "application")
    .attr(
      "aria-label",
      "Scatter plot of methods. Arrow keys go from the largest gap down, plus and minus zoom, and Enter opens a method.",
    )
    .on("pointermove pointerdown", (event) => pick(nearest(event)))
    .on("pointerleave blur", () => pick(undefined))
    .on("focus", () => svg.node().matches(":focus-visible") && walk(walked))
    .on("click", (event) => {
      const method = nearest(event);
      if (!method) return;
      svg.node().focus({ preventScroll: true });
      openMethod((walked = method));
    })
    .on("keydown", (event) => {
      const next = stepped(event, drawing.visible.indexOf(picked ?? walked), drawing.visible.length);
      if (next !== null) walk(drawing.visible[next]);
      if (event.key === "Enter" && picked) {
        event.preventDefault();
        openMethod((walked = picked));
      }
    });
  return (latest) => {
    [drawing, index] = [latest, undefined];
    if (picked) pick(drawing.visible.includes(picked) ? picked : undefined);
  };
}
