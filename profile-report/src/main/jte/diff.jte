@import dev.pgo.report.internal.html.data.PageData
@import dev.pgo.report.internal.html.view.Page
@param Page page
@param PageData data
!{boolean drawn = !data.methodIds().isEmpty();}
@template.part.frame(page = page, data = data, content = @`
  @for(String id : page.topics())
    @if(id.equals("work"))
      @template.part.work(page, data)
    @elseif(id.equals("causes") && drawn)
      <div class="columns">
        @template.part.losses(page, data)
        @template.part.scatter("The largest gaps in view get a mark.")
      </div>
      @template.part.treemap("What changed, by package", "Area is a method's mean share of the counts. The deeper its colour, the more of it changed.")
    @elseif(id.equals("flips") && drawn)
      <section id="flips" class="card" data-nav="Decisions">
        @template.part.document(page.section("flips"), data)
        @if(!page.section("slight").parts().isEmpty())
          <details>
            <summary>Decisions with too few counts to be sure, or in code that rarely runs</summary>
            <div class="stack">@template.part.document(page.section("slight"), data)</div>
          </details>
        @endif
      </section>
    @else
      @template.part.section(page, data, id, Character.toUpperCase(id.charAt(0)) + id.substring(1))
    @endif
  @endfor
  @if(drawn)
    @template.part.methods(data, "Methods", true)
  @endif
  <div class="columns">
    @template.part.section(page, data, "pairing")
    @template.part.section(page, data, "about", "Profiles")
  </div>
`)
