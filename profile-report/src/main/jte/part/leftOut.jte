@param dev.pgo.report.internal.html.data.PageData data
@if(!data.leftOut().isEmpty())
  <p id="left-out" class="warning">${String.join(" ", data.leftOut())}</p>
@endif
