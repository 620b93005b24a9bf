@param String hint
<section id="scatter" class="card">
  <div>
    <h2>Each method's share of A against B</h2>
    <p class="hint">On the dashed line, a method is equally hot in both. ${hint}</p>
  </div>
  <div class="tools">
    <button id="scatter-in" class="control">Zoom in</button>
    <button id="scatter-out" class="control">Zoom out</button>
    <button id="scatter-reset" class="control">Show all</button>
    <span class="hint">or Ctrl and the wheel; drag to move</span>
  </div>
  <div id="scatter-chart"></div>
  <div id="scatter-legend" class="legend"></div>
</section>
