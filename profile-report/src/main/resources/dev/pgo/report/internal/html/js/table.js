// The sortable, searchable table of methods. It holds only the rows that have been asked for.

const FIRST_ROWS = Number(document.body.dataset.rows ?? 15);
const MORE_ROWS = 100;

function methodColumns({ methods, compared, flag }) {
  const share = (title, value) => ({ title, value, number: true, show: (m) => formatShare(value(m)) });
  const name = {
    title: "Method",
    value: (m) => m.label.toLowerCase(),
    style: "name",
    show: (m) => [el("button", { class: "method", "data-method": m.id }, m.label), el("small", {}, m.group)],
  };
  if (compared) {
    const realigned = methods.some((m) => m.aligned !== m.distance);
    return [
      name,
      {
        title: "Cause",
        value: (m) => m.cause?.label ?? "~",
        show: (m) => [causeChip(m.cause), m.flagged ? el("small", {}, flag) : null],
      },
      share("Share of A", (m) => m.shares[0]),
      share("Share of B", (m) => m.shares[1]),
      { ...share("Gap", (m) => m.distance), gauge: !realigned },
      realigned && { ...share("Aligned gap", (m) => m.aligned), gauge: true },
    ].filter(Boolean);
  }
  const counted = (title, value, format) =>
    methods.some((m) => value(m) !== null) && {
      title,
      value,
      number: true,
      show: (m) => (value(m) === null ? "" : format(value(m))),
    };
  return [
    name,
    counted("Calls", (m) => m.entries, formatCount),
    counted(
      "Calls per operation",
      (m) => m.perOperation,
      (n) => (n >= 100 ? formatCount(n) : d3.format(".3~r")(n)),
    ),
    share("Running total", (m) => m.cumulative),
    { ...share("Share", (m) => m.heat), gauge: true },
  ].filter(Boolean);
}

/** Returns the test for one word of a search. "in:" names a whole class or package, and (..) stands for any parameters. */
function searchTest(word) {
  if (word.startsWith("in:")) {
    const places = ({ group, owner }) => [group, group ? `${group}.${owner}` : owner];
    return (method) => places(method).some((place) => place.toLowerCase() === word.slice(3));
  }
  const key = searchKey(word).replace("(..)", "(");
  return (method) => method.searchText.includes(key);
}

function startTable(page) {
  const columns = methodColumns(page);
  const gauged = columns.find((column) => column.gauge);
  const largest = d3.max(page.methods, gauged.value);
  const search = byId("search");
  const filter = byId("cause-filter");
  const more = byId("more");
  const body = el("tbody");
  let sort;
  let found = [];

  const heads = columns.map((column) =>
    el(
      "th",
      { scope: "col", class: column.number && "number" },
      el("button", { onclick: () => sortBy(column) }, column.title),
    ),
  );
  byId("method-table").append(el("thead", {}, el("tr", {}, heads, el("td"))), body);

  const change = (changes, gesture) => changeView({ rows: "", at: "methods", ...changes }, gesture);

  function sortBy(column) {
    const descending = sort.column === column ? !sort.descending : column.number;
    change({ sort: column.title, order: descending ? "" : "up" });
  }

  function row(method) {
    const cells = columns.map((c) => el("td", { class: c.number ? "number" : c.style }, c.show(method)));
    const gauge = el("td", { class: "gauge", "data-cause": method.cause?.key }, bar(gauged.value(method) / largest));
    return el("tr", {}, cells, gauge);
  }

  function list(count) {
    body.replaceChildren(...found.slice(0, count).map(row));
    more.hidden = body.rows.length === found.length;
    byId("table-status").textContent = found.length
      ? `Showing ${formatCount(body.rows.length)} of ${plural(found.length, "method")}`
      : "No method on this page matches";
  }

  function passesFilter(method) {
    return !filter?.value || (filter.value === "flagged" ? method.flagged : method.cause?.key === filter.value);
  }

  function refresh() {
    if (search.value !== viewed("search")) search.value = viewed("search");
    if (filter) filter.value = [...filter.options].find(({ value }) => value === viewed("cause"))?.value ?? "";
    sort = { column: columns.find(({ title }) => title === viewed("sort")) ?? gauged, descending: !viewed("order") };
    const tests = search.value.toLowerCase().split(/\s+/).filter(Boolean).map(searchTest);
    const matches = (method) => tests.every((test) => test(method)) && passesFilter(method);
    const order = sort.descending ? d3.descending : d3.ascending;
    const value = sort.column.value;
    found = page.methods.filter(matches).sort((x, y) => order(value(x), value(y)) || y.heat - x.heat);
    heads.forEach((head) => head.removeAttribute("aria-sort"));
    heads[columns.indexOf(sort.column)].setAttribute("aria-sort", sort.descending ? "descending" : "ascending");
    list(Math.max(FIRST_ROWS, Number(viewed("rows")) || 0));
  }

  filter?.append(...usedCauses(page).map((cause) => el("option", { value: cause.key }, cause.label)));
  if (page.methods.some((method) => method.flagged)) filter.append(el("option", { value: "flagged" }, page.flag));
  filter?.addEventListener("change", () => change({ cause: filter.value }));
  search.addEventListener("input", () => change({ search: search.value }, "search"));
  more.addEventListener("click", () => {
    const listed = body.rows.length;
    change({ rows: listed + MORE_ROWS }, "rows");
    body.rows[listed].querySelector("button").focus();
  });
  addEventListener("click", (event) => {
    const group = event.target.closest("[data-group]")?.dataset.group;
    if (!group) return;
    change({ search: `in:${group}`, cause: "" });
    visit(byId("methods"));
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search || byId("method").open) return;
    event.preventDefault();
    search.focus();
  });
  watchView(["search", "cause", "sort", "order", "rows"], refresh);
}
