@import dev.pgo.report.internal.document.Document
@import dev.pgo.report.internal.document.Table
@import dev.pgo.report.internal.html.data.PageData
@import dev.pgo.report.internal.html.data.PageText
@import dev.pgo.report.internal.html.view.Grid
@param Document document
@param PageData data
@for(Document.Part part : document.parts())
  @if(part instanceof Document.Verdict verdict)
    <h1>${PageText.of(verdict.text())}</h1>
  @elseif(part instanceof Document.Heading heading)
    <h2>${PageText.of(heading.text())}</h2>
  @elseif(part instanceof Document.Sentence sentence)
    <p data-tone="${sentence.tone()}">${PageText.of(sentence.text())}</p>
  @elseif(part instanceof Document.Closing closing)
    <p data-tone="QUIET">${PageText.of(closing.text())}</p>
  @elseif(part instanceof Document.Command command)
    <p><code>${PageText.of(command.text())}</code></p>
  @elseif(part instanceof Table table)
    @template.part.table(Grid.of(table), data)
    @if(!table.more().isEmpty())
      <p data-tone="QUIET">${table.more()}</p>
    @endif
  @endif
@endfor
