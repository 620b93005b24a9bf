// Starts whichever parts the page has.

const data = JSON.parse(byId("data").textContent);
byId("no-script").remove();
startFrame();
if (data.methods) {
  const page = readMethods(data);
  startDialog(page);
  if (byId("scatter-chart")) startScatter(page);
  if (byId("treemap-chart")) startTreemap(page);
  if (byId("flame-chart")) startFlame(page, data.flame);
  if (byId("method-table")) startTable(page);
}
if (byId("heatmap-chart")) startHeatmap(data);
if (byId("blend-chart")) startBlend(data);
if (data.churn?.length) startChurn(data);
stackWideTables();
startAddress();
