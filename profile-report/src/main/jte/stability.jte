@import dev.pgo.report.internal.html.data.PageData
@import dev.pgo.report.internal.html.view.Page
@param Page page
@param PageData data
@template.part.frame(page = page, data = data, content = @`
  <section id="heatmap" class="card" data-nav="Runs">
    <div>
      <h2>The overlap of each run with every other</h2>
      <p class="hint">Runs are in the order in which they began. The deeper the colour, the more two runs differ.</p>
    </div>
    @template.part.leftOut(data)
    <div id="heatmap-chart"></div>
    <div id="heatmap-legend" class="legend"></div>
  </section>
  @template.part.section(page, data, "outliers", "Outliers")
  @if(!page.section("blend").parts().isEmpty())
    <section id="blend" class="card" data-nav="Blending">
      @template.part.document(page.section("blend"), data)
      <div id="blend-chart" class="multiples"></div>
    </section>
  @endif
  @if(!page.section("churn").parts().isEmpty())
    <section id="churn" class="card" data-nav="Churn">
      @template.part.document(page.section("churn"), data)
      <div id="churn-chart" class="columns"></div>
    </section>
  @endif
  @template.part.section(page, data, "unstable", "Methods")
  @template.part.section(page, data, "decisions", "Decisions")
`)
