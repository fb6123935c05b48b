<#import "layout.ftlh" as layout>
<#macro head><#if page.feed?has_content><link rel="alternate" type="application/atom+xml" title="${page.title}" href="${root}${page.feed}"></#if></#macro>
<#-- A page is known by its dates. Its number counts from the oldest, which would puzzle a reader. -->
<@layout.frame title=page.title + page.newer?has_content?then(", " + page.note, "") kind="narrow" head=head>
  <h1>${page.title}</h1>
  <p class="note">${page.note}<#if page.feed?has_content && !page.newer?has_content> · <a href="${root}${page.feed}">Atom feed</a></#if>
  <#list page.olderPages>
    <details><summary>Older papers, by date</summary><ul><#items as older><li><a href="${root}${older.url}">${older.label}</a></#items></ul></details>
  </#list>
  <@layout.entries page.entries/>
  <#if page.newer?has_content || page.older?has_content>
    <nav class="actions" aria-label="Pages"><#if page.newer?has_content><a rel="prev" href="${root}${page.newer}">Newer papers</a> </#if><#if page.older?has_content><a rel="next" href="${root}${page.older}">Older papers</a></#if></nav>
  </#if>
</@layout.frame>
