// What every page has: a link to each section, the switch between light and dark, and long tables that start folded.

const UNFOLDED_ROWS = Number(document.body.dataset.rows ?? 8);
const NARROW = 900;

function startFrame() {
  for (const section of document.querySelectorAll("section[data-nav]")) {
    const onclick = (event) => {
      event.preventDefault();
      changeView({ at: section.id });
      visit(section);
    };
    byId("contents").append(el("a", { href: `#at=${section.id}`, onclick }, section.dataset.nav));
  }
  document.querySelectorAll("table.folding").forEach(fold);
  startThemeSwitch();
}

function fold(table, index) {
  const rows = [...table.tBodies[0].rows];
  if (rows.length <= UNFOLDED_ROWS + 2) return;
  const key = `unfold${index}`;
  const onclick = () => changeView({ [key]: viewed(key) ? "" : "all", at: table.closest("section")?.id });
  const button = el("button", { class: "control fold", onclick });
  // A remark on what even the unfolded table lacks makes sense only below its last row.
  const next = table.parentElement.nextElementSibling;
  const beyond = next?.matches("p") && next.textContent.includes("--top") ? [next] : [];
  function show(all) {
    [...rows.slice(UNFOLDED_ROWS), ...beyond].forEach((row) => (row.hidden = !all));
    button.textContent = all ? "Show fewer" : `Show ${rows.length - UNFOLDED_ROWS} more`;
    button.setAttribute("aria-expanded", all);
  }
  watchView([key], () => show(Boolean(viewed(key))));
  table.parentElement.after(button);
}

/** Where a table is too wide for a narrow window, each row becomes a card in which every cell has its title. */
function stackWideTables() {
  for (const table of document.querySelectorAll("main .scroll > table")) {
    const titles = [...(table.tHead?.rows[0].cells ?? [])].map((cell) => cell.textContent);
    function fit() {
      table.classList.remove("stacked");
      if (innerWidth > NARROW || table.offsetWidth <= table.parentElement.clientWidth) return;
      table.classList.add("stacked");
      for (const cell of table.querySelectorAll("tbody td")) cell.dataset.title = titles[cell.cellIndex] ?? "";
    }
    new MutationObserver(fit).observe(table.tBodies[0], {
      childList: true,
      attributeFilter: ["hidden"],
      subtree: true,
    });
    whenSized(table.parentElement, fit);
  }
}

function startThemeSwitch() {
  const button = byId("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const relabel = () => (button.textContent = isDark() ? "Light theme" : "Dark theme");
  button.addEventListener("click", () => changeView({ theme: isDark() ? "light" : "dark" }, "theme"));
  watchView(["theme"], () => {
    root.dataset.theme = viewed("theme");
    relabel();
  });
  system.addEventListener("change", relabel);
  button.hidden = false;
}
