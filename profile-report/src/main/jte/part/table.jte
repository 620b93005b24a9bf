@import dev.pgo.report.internal.document.Table
@import dev.pgo.report.internal.html.data.PageData
@import dev.pgo.report.internal.html.view.Grid
@import java.util.List
@param Grid grid
@param PageData data
<div class="scroll">
  <table class="folding">
    @if(grid.hasTitles())
      <thead><tr>
        @for(Table.Column column : grid.columns())
          <th scope="col" data-kind="${column.kind()}">${column.title()}</th>
        @endfor
      </tr></thead>
    @endif
    <tbody>
      @for(List<Grid.Box> row : grid.rows())
        <tr>
          @for(Grid.Box box : row)
            @template.part.cell(box, data)
          @endfor
        </tr>
      @endfor
    </tbody>
  </table>
</div>
