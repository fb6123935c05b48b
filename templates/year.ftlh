<#import "layout.ftlh" as layout>
<@layout.frame title=page.year kind="narrow">
  <h1>${page.year}</h1>
  <p class="note">${layout.count(page.count, "paper")} first submitted in this year · <a href="${root}browse/">Other years</a>
  <h2>By month</h2>
  <@layout.shelves page.months/>
  <#if page.count gt page.newest?size><h2>The newest</h2><#else><h2>Papers</h2></#if>
  <@layout.entries page.newest/>
</@layout.frame>
