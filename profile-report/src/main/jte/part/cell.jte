@import dev.pgo.report.internal.document.Cell
@import dev.pgo.report.internal.document.Table
@import dev.pgo.report.internal.html.data.PageData
@import dev.pgo.report.internal.html.data.PageText
@param Cell cell
@param Table.Kind kind
@param PageData data
<%-- A name is shown without its package, which its tooltip has. Only long text wraps. --%>
!{String whole = PageText.of(cell.form(0));}
!{String text = kind == Table.Kind.NAME ? PageText.of(cell.form(1)) : whole;}
!{Integer id = cell.method() == null ? null : data.methodIds().get(cell.method());}
<td data-kind="${kind}" data-short="${text.length() <= (kind == Table.Kind.WORDS ? 20 : 34) ? "true" : null}" data-tone="${cell.tone()}" title="${text.equals(whole) ? null : whole}">@if(id == null)${text}@else<button class="method" data-method="${id}">${text}</button>@endif</td>
