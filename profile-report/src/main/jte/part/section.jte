@import dev.pgo.report.internal.html.data.PageData
@import dev.pgo.report.internal.html.view.Page
@param Page page
@param PageData data
@param String id
@param String nav = null
@if(!page.section(id).parts().isEmpty())
  <section id="${id}" class="card" data-nav="${nav}">
    @template.part.document(page.section(id), data)
  </section>
@endif
