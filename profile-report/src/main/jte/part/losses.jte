@import dev.pgo.report.internal.html.data.PageData
@import dev.pgo.report.internal.html.view.Page
@param Page page
@param PageData data
<section id="causes" class="card" data-nav="Causes">
  <div>
    <h2>Where the gap comes from</h2>
    @if(page.losses().isEmpty())
      <p class="hint">There is none: every block has the same share of both profiles.</p>
    @else
      <p class="hint">The gap is 100% minus the overlap. Here it is divided by each method's main cause.</p>
    @endif
  </div>
  @if(!page.losses().isEmpty())
    <div class="scroll">
      <table>
        <thead><tr><th scope="col">Cause</th><th scope="col" class="number">Methods</th><th scope="col" class="number">Gap</th><td></td></tr></thead>
        <tbody>
          @for(Page.Loss loss : page.losses())
            <tr data-cause="${loss.cause()}">
              <td><span class="cause">${loss.label()}</span><small>${loss.meaning()}</small></td>
              <td class="number">${loss.methods()}</td>
              <td class="number">${loss.distance()}</td>
              <td class="gauge"><span class="bar" style="--size:${loss.size()}"></span></td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
  @template.part.document(page.section("largest"), data)
</section>
