@import dev.pgo.report.internal.html.data.PageData
@import dev.pgo.report.internal.html.view.Page
@param Page page
@param PageData data
@if(!page.section("work").parts().isEmpty())
  <section id="work" class="card" data-nav="Work">
    @template.part.document(page.section("work"), data)
    @if(data.hasFlame())
      <div id="flame" class="stack">
        <p class="hint">Below each method are its calls, as wide as the work beneath them. Choose one to zoom in. It is an estimate: a method's work is shared among its callers by their numbers of calls.</p>
        <div id="flame-tools" class="tools"></div>
        <div id="flame-chart" class="tiles" role="group" aria-label="Flame view of work. Arrow keys move between its calls."></div>
        <p id="flame-deeper" class="hint" hidden>The calls go deeper. Zoom in to follow them.</p>
        <div id="flame-legend" class="legend"></div>
      </div>
    @endif
    @template.part.document(page.section("own"), data)
  </section>
@endif
