@param dev.pgo.report.internal.html.view.Grid.Box box
@param dev.pgo.report.internal.html.data.PageData data
!{Integer id = box.method() == null ? null : data.methodIds().get(box.method());}
<td data-kind="${box.kind()}" data-tone="${box.tone()}" class="${box.wraps() ? "wraps" : null}" title="${box.whole()}" data-empty="${box.text().isEmpty()}">
  @if(box.group() != null && !box.group().isEmpty() && !data.methodIds().isEmpty())
    <button class="method" data-group="${box.text()}">${box.text()}</button>
  @elseif(id == null)
    ${box.text()}
  @else
    <button class="method" data-method="${id}" data-line="${box.line()}">${box.text()}</button>
  @endif
  @for(String line : box.below())
    <small>${line}</small>
  @endfor
</td>
