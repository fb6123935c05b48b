<#import "layout.ftlh" as layout>
<@layout.frame title=page.title kind="narrow prose">
  ${page.body}
  <#if (page.name!"") == "about" && layout.operator??><@layout.operator/></#if>
</@layout.frame>
