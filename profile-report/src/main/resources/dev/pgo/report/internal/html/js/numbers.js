// Figures for people to read, the same in every locale.

const formatCount = d3.format(",.0f");

/** A count in a few characters: 0.25, 12,345 or 12.3M. */
function formatBrief(count) {
  if (count < 100) return d3.format(".3~r")(count);
  return count < 1e7 ? formatCount(count) : d3.format(".3s")(count).replace("G", "B");
}

/** A percentage in which only none is 0 and only all is 100. */
function formatPercent(share, decimals = 2) {
  const step = 10 ** -decimals;
  const percent = share * 100;
  if (share > 1e-12 && percent < step / 2) return `<${step.toFixed(decimals)}%`;
  if (share < 1 - 1e-12 && percent >= 100 - step / 2) return `>${(100 - step).toFixed(decimals)}%`;
  return `${percent.toFixed(decimals)}%`;
}

function plural(count, noun) {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}
