<#-- Part of record.ftlh: what a reader should know before the title. -->
<#if page.verdict.withdrawn>
  <p class="alert"><b>Withdrawn from the registry.</b> This mirror’s operator notes that the registry no longer serves this record. That need not mean that the paper was withdrawn.</p>
</#if>
<#macro notice correction>
  <div class="alert"><b>Correction, ${correction.date.text}<#if !correction.trusted>, by a key that this mirror does not vouch for</#if>.</b> <div data-signed="correction">${correction.words}</div></div>
</#macro>
<#list (page.graph.corrections?reverse)![]>
  <div id="corrections">
    <#items as correction>
      <#if correction?index == 3><details><summary>Earlier corrections</summary></#if>
      <@notice correction/>
      <#if correction?index gte 3 && correction?is_last></details></#if>
    </#items>
  </div>
</#list>
