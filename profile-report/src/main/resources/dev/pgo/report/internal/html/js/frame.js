// What every page has: a link to each section, the switch between light and dark, and long tables that start folded.

const UNFOLDED_ROWS = Number(document.body.dataset.rows ?? 8);

function startFrame() {
  for (const section of document.querySelectorAll("section[data-nav]")) {
    byId("contents").append(el("a", { href: `#${section.id}` }, section.dataset.nav));
  }
  document.querySelectorAll("table.folding").forEach(fold);
  startThemeSwitch();
}

function fold(table) {
  const rows = [...table.tBodies[0].rows];
  if (rows.length <= UNFOLDED_ROWS + 2) return;
  const button = el("button", { class: "control fold", onclick: () => show(rows.at(-1).hidden) });
  // A remark on what even the unfolded table lacks makes sense only below its last row.
  const next = table.parentElement.nextElementSibling;
  const beyond = next?.matches("p") && next.textContent.includes("--top") ? [next] : [];
  function show(all) {
    [...rows.slice(UNFOLDED_ROWS), ...beyond].forEach((row) => (row.hidden = !all));
    button.textContent = all ? "Show fewer" : `Show ${rows.length - UNFOLDED_ROWS} more`;
    button.setAttribute("aria-expanded", all);
  }
  show(false);
  table.parentElement.after(button);
}

function startThemeSwitch() {
  const button = byId("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const relabel = () => (button.textContent = isDark() ? "Light theme" : "Dark theme");
  button.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    relabel();
  });
  system.addEventListener("change", relabel);
  relabel();
  button.hidden = false;
}
