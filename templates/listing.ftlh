<#import "layout.ftlh" as layout>
<@layout.frame title=page.title kind="narrow">
  <h1>${page.title}</h1>
  <p class="note">${page.note}
  <#list page.olderPages>
    <details><summary>Older pages, by date</summary><ul><#items as older><li><a href="${root}${older.url}">${older.label}</a></#items></ul></details>
  </#list>
  <@layout.entries page.entries/>
  <#if page.newer?has_content || page.older?has_content>
    <nav class="actions" aria-label="Pages"><#if page.newer?has_content><a rel="prev" href="${root}${page.newer}">Newer</a> </#if><#if page.older?has_content><a rel="next" href="${root}${page.older}">Older</a></#if></nav>
  </#if>
</@layout.frame>
