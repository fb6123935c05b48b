<#import "layout.ftlh" as layout>
<#-- Pages count from the oldest, and give no total, so that a new paper leaves the old ones alone. -->
<#assign number = page.number!0>
<#assign isPaged = page.newer?has_content || page.older?has_content>
<#assign isNumbered = isPaged && number gt 0>
<@layout.frame title=page.title + (isNumbered && page.newer?has_content)?then(", page " + number, "") kind="narrow">
  <h1>${page.title}</h1>
  <p class="note"><#if isNumbered>Page ${number}<#if !page.newer?has_content> of ${number}</#if> · </#if>${page.note}
  <#list page.olderPages>
    <details><summary>Older pages, by date</summary><ul><#items as older><li><a href="${root}${older.url}"><#if isNumbered>Page ${number - older?counter}: </#if>${older.label}</a></#items></ul></details>
  </#list>
  <@layout.entries page.entries/>
  <#if isPaged>
    <nav class="actions" aria-label="Pages"><#if page.newer?has_content><a rel="prev" href="${root}${page.newer}">Newer<#if isNumbered>: page ${number + 1}</#if></a> </#if><#if page.older?has_content><a rel="next" href="${root}${page.older}">Older<#if isNumbered>: page ${number - 1}</#if></a></#if></nav>
  </#if>
</@layout.frame>
