<#import "layout.ftlh" as layout>
<#macro head>
  <link rel="alternate" type="application/atom+xml" title="Changes" href="${root}changes.xml">
</#macro>
<#macro counts stamp><#list [[stamp.added, "added"], [stamp.updated, "updated"], [stamp.removed, "removed"]]?filter(pair -> pair[0] gt 0) as pair>${layout.count(pair[0], "file")} ${pair[1]}<#sep>, </#list></#macro>
<@layout.frame title="Changes" kind="narrow" head=head>
  <h1>Changes</h1>
  <#if page.latest??>
    <p class="note">From this mirror’s journal, in which each entry names the digest of the one before. Its dates are the operator’s word. The latest is <a href="${root}${page.latest.path}">entry ${page.latest.number}</a> of <@layout.day page.latest.date/>. <a href="${root}changes.xml">Atom feed</a>
    <#list page.recent as item>
      <h2 id="entry-${item.stamp.number}"><@layout.day item.stamp.date/></h2>
      <p class="note"><a href="${root}${item.stamp.path}">Entry ${item.stamp.number}</a>: <@counts item.stamp/>
      <ul class="items">
        <#list item.papers as paper>
          <#if paper.entry??>
            <li><a href="${root}${paper.entry.path}">${paper.entry.title.html}</a>
            <p class="meta">${paper.what?cap_first} · ${paper.entry.source}
          <#else>
            <li><code>${paper.id}</code>
            <p class="meta">${paper.what?cap_first} · not on this mirror now
          </#if>
        </#list>
      </ul>
      <#if item.morePapers gt 0><p class="note">The entry lists ${layout.count(item.morePapers, "more paper")}.</#if>
    <#else>
      <p>Nothing has changed yet.
    </#list>
    <#list page.older>
      <h2>Earlier</h2>
      <ul class="items"><#items as stamp><li><a href="${root}${stamp.path}">Entry ${stamp.number}</a>, <@layout.day stamp.date/>: <@counts stamp/></#items></ul>
    </#list>
  <#else>
    <p>This mirror keeps no journal yet, so it cannot say what changed. <a href="${root}feed.xml">Its feed</a> has the newest papers.
  </#if>
</@layout.frame>
