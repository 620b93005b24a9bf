// The dialog of one method. DetailsJson.java describes the details that it shows.

const FIRST_CALLS = 6;
const NO_METHOD = { method: "", part: "", line: "" };

function startDialog(page) {
  const dialog = byId("method");
  const isOutside = ({ target, clientX: x, clientY: y }) => {
    const box = dialog.getBoundingClientRect();
    return target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom);
  };
  // A drag that selects text ends in a click too, so both of its ends must be outside.
  let pressedOutside = false;
  addEventListener("pointerdown", (event) => (pressedOutside = isOutside(event)));
  addEventListener("click", (event) => {
    const opener = event.target.closest("[data-method]");
    if (opener) openMethod(page.methods[opener.dataset.method], opener.dataset.line);
    else if (pressedOutside && isOutside(event)) changeView(NO_METHOD);
  });
  byId("method-close").addEventListener("click", () => changeView(NO_METHOD));
  for (const type of ["cancel", "close"]) {
    dialog.addEventListener(
      type,
      () => (type === "cancel" || !dialog.open) && showsMethod() && changeView(NO_METHOD),
    );
  }
  const showsMethod = () => page.methods.find((method) => method.address === viewed("method"));
  watchView(["method"], () => {
    const method = showsMethod();
    byId("unknown-method").hidden = Boolean(method) || !viewed("method");
    if (method) showMethod(page, method);
    else dialog.close();
  });
  watchView(["method", "part", "line"], () => dialog.open && goToPlace());
}

function openMethod(method, line) {
  changeView({ ...NO_METHOD, method: method.address, line });
}

/** Scrolls the dialog to the part that the address names, or else to its line: in the source if there is one. */
function goToPlace() {
  const body = byId("method-body");
  const line = Number(viewed("line"));
  const holdsLine = ({ dataset }) => line > 0 && Number(dataset.first) <= line && line <= Number(dataset.last);
  const rows = [...body.querySelectorAll("tr[data-first]")];
  rows.forEach((row) => row.classList.toggle("target", holdsLine(row)));
  const part = [...body.querySelectorAll("section")].find((each) => each.firstChild.textContent === viewed("part"));
  if (part) visit(part);
  else if (rows.some(holdsLine)) visit(rows.findLast(holdsLine), "center");
  else byId("method").scrollTop = 0;
}

function showMethod(page, method) {
  const section = (title, hint, content) =>
    el("section", { class: "stack" }, el("h3", {}, title), hint && el("p", { class: "hint" }, hint), content);
  const scrolling = (label, content) =>
    el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label }, content);
  const details = method.details;
  const parts = [methodFacts(page, method)];
  if (!details) {
    parts.push(
      el(
        "p",
        { class: "warning" },
        "This method's blocks and sites were left out, to keep the page small. Run pgo show with --method to see them.",
      ),
    );
  } else {
    const graph = details.edges.length ? "Flow graph" : page.sampled ? "Samples" : "Counts";
    parts.push(
      details.calls.length && section("Call graph", callsHint(page, details.calls), callLists(page, details.calls)),
      details.blocks.length && section(graph, flowHint(method), scrolling(graph, flowGraph(page, details))),
      details.sites.length &&
        section(
          "Sites",
          "What each call or allocation met when it ran.",
          el("div", { class: "sites" }, details.sites.map(siteCard)),
        ),
      details.source.length &&
        section(
          "Source",
          sourceHint(page, details.source),
          scrolling("Source", sourceTable(details.source, method.shares.length)),
        ),
      ...details.notes.map((note) => el("p", { class: "hint" }, note)),
    );
  }
  byId("method-title").textContent = method.label;
  byId("method-place").textContent = [method.group, details?.place].filter(Boolean).join(" · ");
  byId("method-body").replaceChildren(...parts.filter(Boolean));
  const sections = [...byId("method-body").querySelectorAll("section")];
  function jump(section) {
    const part = section.firstChild.textContent;
    const onclick = () => {
      changeView({ part }, "part");
      visit(section);
    };
    return el("button", { onclick }, part);
  }
  byId("method-parts").replaceChildren(...(sections.length > 1 ? sections.map(jump) : []));
  hideTooltip();
  if (byId("method").open) byId("method-close").focus();
  else byId("method").showModal();
}

function flowHint({ details, shares }) {
  if (!details.edges.length) {
    const title = details.blocks[0][0];
    if (title.startsWith("#")) return "#N is a counted place in the method. With --code BUILD, it has a line.";
    return details.blocks.some(([each]) => each.includes("+")) && "+N is N lines below the start of the function, or of the inlined one that it names.";
  }
  const marked =
    shares.length > 1 ? ` A block is highlighted where its odds moved by ${FLOW.movedOdds * 100} points or more.` : "";
  const gaps = details.blocks[0][2]
    ? ""
    : " This toolchain counts only some edges and no blocks, so the graph has gaps.";
  return `A block is a stretch of code between jumps; @ is its offset. Thicker arrows were taken more often, dashed ones never.${marked}${gaps}`;
}

function callsHint({ sampled }, lists) {
  if (sampled) return "Each figure is the samples that were taken during that call, not a number of calls.";
  return lists.some(([, rows]) => rows.some((row) => row[2])) && "~ marks a count that the profile does not settle.";
}

/** The callers and the callees, each with its number of calls. */
function callLists(page, lists) {
  const list = ([title, rows, more]) => {
    const most = d3.max(rows.flatMap(([, counts]) => counts));
    const row = ([method, counts, estimate]) =>
      el(
        "div",
        { class: "way" },
        el("span", {}, methodLink(page, method)),
        pairedBars(
          counts,
          (count) => count / most,
          (count) => (estimate && count ? "~" : "") + formatBrief(count),
        ),
      );
    const command = "pgo show with --method and --top all lists them";
    const beyond = more > 0 ? [el("p", { class: "hint" }, `There are ${formatCount(more)} more: ${command}.`)] : [];
    function unfold({ target }) {
      const added = rows.slice(FIRST_CALLS).map(row);
      target.replaceWith(...added, ...beyond);
      visit(added[0], "nearest");
    }
    const folded = rows.length - FIRST_CALLS;
    const rest = folded > 0 && el("button", { class: "control fold", onclick: unfold }, `Show ${folded} more`);
    return el("div", { class: "calls" }, el("strong", {}, title), rows.slice(0, FIRST_CALLS).map(row), rest);
  };
  return el("div", { class: "sites" }, lists.map(list));
}

/** Links to the blocks that an edit added or removed. */
function editedBlocks(blocks, edit) {
  const go = (index) => visit(byId("method-body").querySelectorAll(".block")[index], "center");
  const links = blocks.flatMap(([title, remark], index) =>
    remark === edit ? [el("button", { class: "method", onclick: () => go(index) }, title)] : [],
  );
  return links.length ? [[`Blocks ${edit}`, el("span", { class: "links" }, links)]] : [];
}

function methodFacts(page, method) {
  const line = (text) =>
    Array.isArray(text)
      ? el(
          "span",
          { class: "links" },
          text.map((name) => methodLink(page, name)),
        )
      : el("span", {}, text);
  const facts = [
    ["Share", describeShares(method.shares)],
    ...(page.scale ? [["Scale", page.scale]] : []),
    ...(method.cause
      ? [
          [
            "Change",
            [causeChip(method.cause), `: ${method.cause.meaning}. Its gap is ${formatPercent(method.distance)}.`],
          ],
        ]
      : []),
    ...(method.details?.facts ?? []).map(([term, ...lines]) => [term, lines.map(line)]),
    ...["added", "removed"].flatMap((edit) => editedBlocks(method.details?.blocks ?? [], edit)),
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

function sourceHint({ sampled }, lines) {
  if (sampled) return "The samples that fell on each line. A line without any may have run too.";
  const bounded = lines.some((line) => line[3]?.includes(true));
  return `Times that each line ran. A line without a figure may have run too: a profile knows only where a block starts, calls and ends.${bounded ? " ≤ marks a line inside a block, which ran that often if the line is part of it." : ""}`;
}

function sourceTable(lines, sides) {
  const counted = sides > 1 ? ["A", "B"] : ["Count"];
  const head = el(
    "tr",
    {},
    [...counted, "Line"].map((title) => el("th", { class: "number" }, title)),
    el("th"),
  );
  const rows = lines.map(([number, text, counts, bounds], i) =>
    el(
      "tr",
      {
        class: `${counts?.some(Boolean) ? "ran" : ""} ${i > 0 && lines[i - 1][0] !== number - 1 ? "gap" : ""}`,
        "data-first": number,
        "data-last": number,
      },
      counted.map((_, side) =>
        el(
          "td",
          { class: "number count" },
          counts?.[side] == null ? "" : (bounds[side] ? "≤" : "") + formatBrief(counts[side]),
        ),
      ),
      el("td", { class: "number" }, number),
      el("td", {}, text),
    ),
  );
  return el("table", { class: "source" }, el("thead", {}, head), el("tbody", {}, rows));
}
