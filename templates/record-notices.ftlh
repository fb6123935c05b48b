<#-- Part of record.ftlh: what a reader should know before the title. -->
<#if page.paper.withdrawal??>
  <#assign withdrawal = page.paper.withdrawal>
  <p class="alert"><b>Withdrawn on arXiv.</b> <a href="${withdrawal.url}">Version ${withdrawal.version}</a>, of ${withdrawal.date.text}, is a notice that withdraws this paper. That is arXiv’s word, which nothing signs.</p>
<#elseif page.paper.lacksPdf>
  <p class="alert"><b>This version is a notice of withdrawal,</b> and has no PDF. A later version on arXiv has replaced it.</p>
</#if>
<#if page.verdict.withdrawn>
  <p class="alert"><b>No longer in the registry.</b> The registry has stopped serving this record, and this mirror keeps its signed copy. That says nothing about the paper itself.</p>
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
