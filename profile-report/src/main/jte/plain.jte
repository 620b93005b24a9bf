@import dev.pgo.report.internal.html.data.PageData
@import dev.pgo.report.internal.html.view.Page
@param Page page
@param PageData data
@template.part.frame(page = page, data = data, content = @`
  @for(String id : page.cards())
    @template.part.section(page, data, id)
  @endfor
`)
