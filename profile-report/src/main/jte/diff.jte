@import dev.pgo.report.internal.html.data.PageData
@import dev.pgo.report.internal.html.view.Page
@param Page page
@param PageData data
!{boolean drawn = !data.methodIds().isEmpty();}
@template.part.frame(page = page, data = data, content = @`
  @if(page.workLeads())
    @template.part.work(page, data)
  @endif
  @if(drawn)
    <div class="columns">
      @template.part.losses(page, data)
      @template.part.scatter("The largest gaps in view get a mark.")
    </div>
    @template.part.treemap("What changed, by package", "Area is a method's mean share of the counts. The deeper its colour, the more of it changed.")
  @endif
  @template.part.section(page, data, "noise", "Noise")
  @if(drawn)
    <section id="flips" class="card" data-nav="Flips">
      @template.part.document(page.section("flips"), data)
      @if(!page.section("slight").parts().isEmpty())
        <details>
          <summary>Flips with thin evidence or in cold code</summary>
          <div class="stack">@template.part.document(page.section("slight"), data)</div>
        </details>
      @endif
    </section>
  @endif
  @if(!page.workLeads())
    @template.part.work(page, data)
  @endif
  @template.part.section(page, data, "memory", "Memory")
  @if(drawn)
    @template.part.methods(data, "Methods that ran", true)
  @endif
  <div class="columns">
    @template.part.section(page, data, "pairing")
    @template.part.section(page, data, "about", "Profiles")
  </div>
`)
