<#import "layout.ftlh" as layout>
<@layout.frame title="Browse" kind="browse">
  <h1>Browse</h1>
  <#if page.yearPages?has_content>
    <h2>By year of submission</h2>
    <@layout.shelves page.yearPages/>
  <#else>
    <p>This mirror holds no records yet.
  </#if>
  <#list page.archives>
    <h2 id="categories">By category</h2>
    <p class="note">${page.categoryCount?string(",##0")} ${(page.categoryCount == 1)?then("category", "categories")}. A paper can be in several.
    <#if page.archives?size gt 3><p class="note"><#list page.archives as group><a href="#group-${group?counter}">${group.label}</a><#sep> · </#list></#if>
    <#items as group>
      <div class="group named" id="group-${group?counter}"><h3>${group.label}</h3>
        <ul class="shelves">
          <#list group.shelves as shelf>
            <li><a href="${root}${shelf.path}">${shelf.label}</a> ${shelf.name} <span>(${shelf.count?string(",##0")})</span>
          </#list>
        </ul>
      </div>
    </#items>
  </#list>
</@layout.frame>
