@import dev.pgo.report.internal.html.data.PageData
@import dev.pgo.report.internal.html.view.Page
@param Page page
@param PageData data
!{boolean drawn = !data.methodIds().isEmpty();}
@template.part.frame(page = page, data = data, content = @`
  @if(drawn)
    @template.part.treemap("Where the counts are, by package", "Area and depth of colour are a method's share of the counts.")
  @endif
  @template.part.work(page, data)
  @template.part.section(page, data, "phases", "Phases")
  @if(drawn)
    @template.part.methods(data, "Hottest methods")
  @endif
  @template.part.section(page, data, "memory", "Memory")
  @template.part.section(page, data, "skipped", "Skipped")
  @template.part.section(page, data, "about", "Profile")
`)
