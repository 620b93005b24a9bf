@param dev.pgo.report.internal.html.view.Grid.Box box
@param dev.pgo.report.internal.html.data.PageData data
!{Integer id = box.method() == null ? null : data.methodIds().get(box.method());}
<td data-kind="${box.kind()}" data-tone="${box.tone()}" class="${box.wraps() ? "wraps" : null}" title="${box.whole()}" data-empty="${box.text().isEmpty()}">
  @if(id == null)
    ${box.text()}
  @else
    <button class="method" data-method="${id}">${box.text()}</button>
  @endif
  @for(String line : box.below())
    <small>${line}</small>
  @endfor
</td>
