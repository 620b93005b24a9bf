// The one tooltip of the charts. It is a live region, so screen readers speak it too.

/** Shows lines of text beside an element, inside the window. */
function showTooltip(anchor, lines) {
  const tooltip = byId("tooltip");
  tooltip.replaceChildren(...lines.map((line) => el("div", {}, line)));
  tooltip.hidden = false;
  tooltip.style.left = "0";
  const box = anchor.getBoundingClientRect();
  const left = Math.min(box.left, document.documentElement.clientWidth - tooltip.offsetWidth - 8);
  const above = box.top - tooltip.offsetHeight - 8;
  tooltip.style.left = `${Math.max(8, left)}px`;
  tooltip.style.top = `${above > 0 ? above : Math.min(box.bottom + 8, innerHeight - tooltip.offsetHeight)}px`;
}

function hideTooltip() {
  byId("tooltip").hidden = true;
}

addEventListener("wheel", hideTooltip, { passive: true });
addEventListener("keydown", (event) => event.key === "Escape" && hideTooltip());
