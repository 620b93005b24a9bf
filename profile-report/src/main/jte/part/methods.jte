@param dev.pgo.report.internal.html.data.PageData data
@param String title
@param boolean byCause = false
<section id="methods" class="card" data-nav="Methods">
  <h2>${title}</h2>
  @template.part.leftOut(data)
  <div class="tools">
    <input id="search" class="control" type="search" placeholder="Search methods (press /)" aria-label="Search methods" autocomplete="off" spellcheck="false">
    @if(byCause)
      <select id="cause-filter" class="control" aria-label="Cause"><option value="">any cause</option></select>
    @endif
    <span id="table-status" class="hint" role="status"></span>
  </div>
  <div class="scroll"><table id="method-table"></table></div>
  <button id="more" class="control fold" hidden>Show more</button>
</section>
