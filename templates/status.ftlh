<#import "layout.ftlh" as layout>
<#macro chart years>
  <#local most = years?map(year -> year.count)?max, step = [420 / years?size, 60]?min, every = (years?size / 9)?ceiling>
  <svg class="chart" viewBox="0 0 440 150" role="img" aria-label="Records by year of submission. <#list years?filter(year -> year.count gt 0) as year>${year.year}: ${year.count}<#sep>, </#list>">
    <#list years as year>
      <#local height = (110 * year.count / most)?ceiling, middle = (10 + step * (year?index + 0.5))?round>
      <rect x="${(middle - step * 0.35)?round}" y="${128 - height}" width="${(step * 0.7)?ceiling}" height="${height}"><title>${year.year}: ${layout.count(year.count, "record")}</title></rect>
      <#if year.count gt 0 && (years?size lte 9 || year.count == most)><text x="${middle}" y="${123 - height}">${year.count?string(",##0")}</text></#if>
      <#if year?index % every == 0><text x="${middle}" y="144">${year.year}</text></#if>
    </#list>
    <path d="M10 128.5H430"/>
  </svg>
</#macro>
<@layout.frame title="Status" kind="narrow">
  <h1>Status</h1>
  <h2>Holdings</h2>
  <dl>
    <dt>Records<dd>${page.records?string(",##0")}
    <dt>With a signed bundle<dd>${page.bundles?string(",##0")}
    <dt>Newest bundle built<dd><#if page.newestBundle??><@layout.day page.newestBundle/><#else>There is no bundle</#if>
    <#if page.lastChecked??><dt>Last checked for updates<dd><@layout.day page.lastChecked/></#if>
    <dt>For programs<dd><a href="${root}.well-known/pith/inventory.json">Inventory</a>, <a href="${root}pith-mirrors.json">mirror manifest</a>, <a href="${root}feed.xml">Atom feed</a>
    <#if site.peers?has_content><dt>Other mirrors<dd><@layout.links site.peers/></#if>
  </dl>
  <p class="note">A mirror holds what its operator chose, as it stood when it was fetched. The registry may have more, or newer.
  <#if page.years?has_content>
    <h2>Records by year of submission</h2>
    <@chart page.years/>
  </#if>
  <h2>Trusted keys</h2>
  <#list page.keys>
    <ul class="items">
      <#items as key>
        <li><b>${key.name}</b>, ${key.isRegistry?then("the registry’s key", "chosen by this mirror’s operator")}
        <p class="meta">Public key <code>${key.base64}</code><br>Fingerprint <code>${key.fingerprint}</code>
      </#items>
    </ul>
  <#else>
    <p>None, so nothing can be published.
  </#list>
  <h2>Warnings</h2>
  <#list page.warned>
    <p class="note">${layout.count(page.warnedCount, "record")} with warnings<#if page.warnedCount gt page.warned?size>; the first ${page.warned?size} follow</#if>.
    <ul class="items">
      <#items as item>
        <li><a href="${root}${item.entry.path}">${item.entry.title.html}</a>
        <#list item.warnings as warning><p class="meta">${warning?cap_first}.</#list>
      </#items>
    </ul>
  <#else>
    <p>No record has a warning.
  </#list>
</@layout.frame>
