<#import "layout.ftlh" as layout>
<#macro groups heading all named=false>
  <#list all>
    <h2>${heading}</h2>
    <#items as group>
      <div class="group<#if named> named</#if>"><h3>${group.label}</h3>
        <ul class="shelves">
          <#list group.shelves as shelf>
            <li><a href="${root}${shelf.path}">${shelf.label}</a><#if named> ${shelf.name}</#if> <span>(${shelf.count?string(",##0")})</span>
          </#list>
        </ul>
      </div>
    </#items>
  </#list>
</#macro>
<@layout.frame title="Browse" kind="browse">
  <h1>Browse</h1>
  <#if !page.years?has_content><p>This mirror holds no records yet.</#if>
  <@groups "By category" page.archives true/>
  <@groups "By month of submission" page.years/>
</@layout.frame>
