@import dev.pgo.report.internal.document.Cell
@import dev.pgo.report.internal.document.Table
@import dev.pgo.report.internal.html.data.PageData
@import java.util.List
@param Table table
@param PageData data
!{List<Integer> used = table.usedColumns();}
<div class="scroll">
  <table class="folding">
    @if(table.columns().stream().anyMatch(column -> !column.title().isEmpty()))
      <thead><tr>
        @for(int i : used)
          <th scope="col" data-kind="${table.columns().get(i).kind()}">${table.columns().get(i).title()}</th>
        @endfor
      </tr></thead>
    @endif
    <tbody>
      @for(List<Cell> row : table.rows())
        <tr>
          @for(int i : used)
            @template.part.cell(row.get(i), table.columns().get(i).kind(), data)
          @endfor
        </tr>
      @endfor
    </tbody>
  </table>
</div>
