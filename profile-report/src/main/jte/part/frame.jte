@import dev.pgo.report.internal.html.data.PageData
@import dev.pgo.report.internal.html.data.PageText
@import dev.pgo.report.internal.html.view.Assets
@import dev.pgo.report.internal.html.view.Page
@param Page page
@param PageData data
@param gg.jte.Content content
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${Assets.SECURITY_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${PageText.of(page.title())}</title>
<style>$unsafe{Assets.STYLE}</style>
</head>
<body data-rows="${page.unfoldedRows()}">
<header class="top">
  <span class="brand">pgo ${page.command()}</span>
  <nav id="contents" aria-label="Sections"></nav>
  <button id="theme" class="control" hidden></button>
</header>
<main>
  @template.part.verdict(page, data)
  <p id="no-script" class="warning">The charts need this page's script, which has not run. If a server blocks it, save the page and open the file.</p>
  <p id="unknown-method" class="warning" hidden>This page does not list the method that its address names.</p>
  ${content}
</main>
<footer>
  <details>
    <summary>The charts are drawn with D3</summary>
    <pre>${Assets.D3_LICENCE}</pre>
  </details>
</footer>
<div id="tooltip" role="status" hidden></div>
<dialog id="method" aria-labelledby="method-title">
  <header>
    <div><h2 id="method-title"></h2><p id="method-place" class="hint"></p></div>
    <nav id="method-parts" class="tools" aria-label="Parts of the method"></nav>
    <button id="method-close" autofocus class="control">Close</button>
  </header>
  <div id="method-body" class="stack"></div>
</dialog>
<%-- Users' text reaches the page unescaped only here, as ScriptJson, which cannot hold markup. --%>
<script id="data" type="application/json">$unsafe{data.json().text()}</script>
<script>$unsafe{Assets.D3}</script>
<script type="module">$unsafe{Assets.SCRIPT}</script>
</body>
</html>
