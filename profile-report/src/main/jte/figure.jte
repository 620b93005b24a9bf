@param String value
@param String label
<div class="figure">
  <dt>${label}</dt>
  <dd>${value}</dd>
</div>
