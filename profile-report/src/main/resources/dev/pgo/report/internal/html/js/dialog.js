// The dialog of one method. DetailsJson.java describes the details that it shows.

function startDialog(page) {
  const dialog = byId("method");
  addEventListener("click", (event) => {
    const opener = event.target.closest("[data-method]");
    if (opener) openMethod(page.methods[opener.dataset.method]);
    if (event.target === dialog) dialog.close();
  });
  byId("method-close").addEventListener("click", () => dialog.close());
}

function openMethod(method) {
  const section = (title, hint, content) =>
    el("section", { class: "stack" }, el("h3", {}, title), hint && el("p", { class: "hint" }, hint), content);
  const scrolling = (label, content) =>
    el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label }, content);
  const details = method.details;
  const parts = [methodFacts(method)];
  if (!details) {
    parts.push(
      el(
        "p",
        { class: "warning" },
        "This method's blocks and sites were left out, to keep the page small. Run pgo show with --method to see them.",
      ),
    );
  } else {
    const graph = details.edges.length ? "Flow graph" : "Blocks";
    parts.push(
      details.blocks.length && section(graph, flowHint(method), scrolling(graph, flowGraph(details))),
      details.sites.length && section("Sites", null, el("div", { class: "sites" }, details.sites.map(siteCard))),
      details.source.length &&
        section("Source", null, scrolling("Source", sourceTable(details.source, method.shares.length))),
      ...details.notes.map((note) => el("p", { class: "hint" }, note)),
    );
  }
  byId("method-title").textContent = method.label;
  byId("method-place").textContent = [method.group, details?.place].filter(Boolean).join(" · ");
  byId("method-body").replaceChildren(...parts.filter(Boolean));
  const sections = [...byId("method-body").querySelectorAll("section")];
  const jump = (section) => el("button", { onclick: () => section.scrollIntoView() }, section.firstChild.textContent);
  byId("method-parts").replaceChildren(...(sections.length > 1 ? sections.map(jump) : []));
  hideTooltip();
  byId("method").showModal();
  byId("method").scrollTop = 0;
}

function flowHint({ details, shares }) {
  if (!details.edges.length) return null;
  const marked =
    shares.length > 1 ? ` A block is highlighted where its odds moved by ${FLOW.movedOdds * 100} points or more.` : "";
  const gaps = details.blocks[0][2]
    ? ""
    : " This toolchain counts only some edges and no blocks, so the graph has gaps.";
  return `Blocks are in code order; @ is the offset. Thicker arrows were taken more often, dashed ones never.${marked}${gaps}`;
}

function methodFacts(method) {
  const facts = [
    ["Share", describeShares(method.shares)],
    ...(method.cause
      ? [["Change", [causeChip(method.cause), `, which costs ${formatPercent(method.distance)} of overlap`]]]
      : []),
    ...(method.details?.facts ?? []).map(([term, ...lines]) => [term, lines.map((line) => el("span", {}, line))]),
  ];
  return el(
    "dl",
    { class: "facts" },
    facts.map(([term, text]) => [el("dt", {}, term), el("dd", {}, text)]),
  );
}

function siteCard([title, summary, values]) {
  const bars = values.map(([name, fullName, odds]) =>
    el("div", { class: "way" }, el("code", { title: fullName }, name), oddsBars(odds)),
  );
  return el(
    "div",
    { class: "site" },
    el("div", {}, el("strong", {}, title), el("p", { class: "hint" }, summary)),
    bars,
  );
}

function sourceTable(lines, sides) {
  const counted = sides > 1 ? ["A", "B"] : ["Count"];
  const head = el(
    "tr",
    {},
    [...counted, "Line"].map((title) => el("th", { class: "number" }, title)),
    el("th"),
  );
  const rows = lines.map(([number, text, counts], i) =>
    el(
      "tr",
      { class: `${counts?.some(Boolean) ? "ran" : ""} ${i > 0 && lines[i - 1][0] !== number - 1 ? "gap" : ""}` },
      counted.map((_, side) =>
        el("td", { class: "number count" }, counts?.[side] == null ? "" : formatBrief(counts[side])),
      ),
      el("td", { class: "number" }, number),
      el("td", {}, text),
    ),
  );
  return el("table", { class: "source" }, el("thead", {}, head), el("tbody", {}, rows));
}
