@param String title
@param String hint
<section id="treemap" class="card" data-nav="Treemap">
  <div>
    <h2>${title}</h2>
    <p class="hint">${hint} Choose a package to zoom in, or a method to open it.</p>
  </div>
  <div id="treemap-path" class="tools"></div>
  <div id="treemap-chart" class="tiles" role="group" aria-label="Treemap. Arrow keys move between its tiles."></div>
  <div id="treemap-legend" class="legend"></div>
</section>
