@import dev.pgo.report.internal.html.data.PageData
@import dev.pgo.report.internal.html.view.Page
@param Page page
@param PageData data
@template.part.frame(page = page, data = data, content = @`
  @template.part.section(page, data, "culprits", "Culprits")
  @template.part.section(page, data, "insides", "What changed")
  @if(!data.methodIds().isEmpty())
    @template.part.scatter("Only the culprits get a mark.")
    @template.part.methods(data, "Methods that ran", true)
  @endif
`)
