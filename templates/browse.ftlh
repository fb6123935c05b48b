<#import "layout.ftlh" as layout>
<#macro groups heading all>
  <#list all>
    <h2>${heading}</h2>
    <#items as group>
      <div class="group"><h3>${group.label}</h3><@layout.shelves group.shelves/></div>
    </#items>
  </#list>
</#macro>
<@layout.frame title="Browse" kind="browse">
  <h1>Browse</h1>
  <#if !page.years?has_content><p>This mirror holds no records yet.</#if>
  <@groups "By category" page.archives/>
  <@groups "By month of submission" page.years/>
</@layout.frame>
