@import dev.pgo.report.internal.html.data.PageData
@import dev.pgo.report.internal.html.data.PageText
@import dev.pgo.report.internal.html.view.Page
@param Page page
@param PageData data
<div class="verdict">
  @template.part.document(page.section("verdict"), data)
  @template.part.document(page.section("meaning"), data)
  @if(!page.subjects().isEmpty())
    <ul class="subjects">
      @for(Page.Subject subject : page.subjects())
        <li>
          <span class="badge ${subject.side().equals("A") ? "side-a" : "side-b"}">${subject.side()}</span>
          <code>${PageText.of(subject.name())}</code>
          <span class="hint">${PageText.of(subject.remark())}</span>
        </li>
      @endfor
    </ul>
  @endif
</div>
@if(!page.figures().isEmpty())
  <dl class="figures">
    @for(Page.Figure figure : page.figures())
      <div class="figure">
        <dt>${figure.label()}</dt>
        <dd class="value">${figure.value()}</dd>
        <dd class="hint">${PageText.of(figure.hint())}</dd>
      </div>
    @endfor
  </dl>
@endif
