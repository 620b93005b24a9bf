@import dev.pgo.report.internal.html.data.PageData
@import dev.pgo.report.internal.html.view.Page
@param Page page
@param PageData data
@template.part.frame(page = page, data = data, content = @`
  @template.part.section(page, data, "updates", "Updates")
  @if(!data.methodIds().isEmpty())
    @template.part.scatter("Only the updated methods get a mark; the dots were held.")
    @template.part.methods(data, "Methods that ran", true)
  @endif
`)
