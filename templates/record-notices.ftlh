<#-- Part of record.ftlh: what a reader should know before the title. -->
<#if page.verdict.withdrawn>
  <p class="alert"><b>Withdrawn from the registry.</b> This mirror’s operator notes that the registry no longer serves this record. That need not mean that the paper was withdrawn.</p>
</#if>
<#list (page.graph.corrections?reverse)![] as correction>
  <#if correction?index == 3><p class="note"><a href="#corrections">All ${page.graph.corrections?size} corrections</a></p><#break></#if>
  <p class="alert"><b>Correction, ${correction.date.text}<#if !correction.trusted>, by a key that this mirror does not vouch for</#if>.</b> ${correction.words} <a href="#corrections">As signed</a></p>
</#list>
