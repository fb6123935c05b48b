<#import "layout.ftlh" as layout>
<#macro paper item dated=false>
  <li><a href="${root}${item.entry.path}">${item.entry.title.html}</a>
  <p class="meta"><#list item.what?split(", ") as part><#if part?is_first && item.sort == "arrivals">${part?cap_first}<#elseif part == "new paper" || part == "new version">· ${part}<#else><b class="tag">${part}</b></#if><#sep> </#list> · ${item.entry.source}<#if item.entry.category?has_content> · ${item.entry.category}</#if><#if dated> · <@layout.day item.date/></#if>
</#macro>
<#macro summary checkpoint>${checkpoint.summary?has_content?then(checkpoint.summary, "Routine updates only")} (<#if checkpoint.firstEntry lt checkpoint.stamp.number>journal entries ${checkpoint.firstEntry} to <a href="${root}${checkpoint.stamp.path}">${checkpoint.stamp.number}</a><#else><a href="${root}${checkpoint.stamp.path}">journal entry ${checkpoint.stamp.number}</a></#if>).</#macro>
<@layout.frame title="Changes" kind="narrow">
  <h1>Changes</h1>
  <#if page.latest??>
    <p class="lead">What happened to which paper. Follow the <a href="${root}changes.xml">Atom feed</a>, or the feed of <a href="${root}browse/">a category</a>.
    <p class="note">Each date is the day on which this mirror learnt of the change, by its operator’s word. The journal’s latest is <a href="${root}${page.latest.path}">entry ${page.latest.number}</a> of <@layout.day page.latest.date/>. A withdrawal is arXiv’s unsigned word, and a later version can undo it. An automatic finding is no verdict on the paper.
    <#list page.notices>
      <h2 id="notices">Latest corrections and withdrawals</h2>
      <ul class="items"><#items as item><@paper item true/></#items></ul>
    </#list>
    <#assign above = page.notices?map(item -> item.key)>
    <#list page.recent as checkpoint>
      <h2 id="entry-${checkpoint.stamp.number}"><@layout.day checkpoint.stamp.date/></h2>
      <p class="note"><@summary checkpoint/>
      <#list checkpoint.papers?filter(item -> !above?seq_contains(item.key))>
        <ul class="items"><#items as item><@paper item/></#items></ul>
      </#list>
      <#if checkpoint.morePapers gt 0><p class="note">The journal lists ${layout.count(checkpoint.morePapers, "more record")}.</#if>
    <#else>
      <p>Nothing has changed yet.
    </#list>
    <#list page.earlier>
      <h2>Earlier</h2>
      <ul class="items note"><#items as checkpoint><li id="entry-${checkpoint.stamp.number}"><@layout.day checkpoint.stamp.date/>: <@summary checkpoint/></#items></ul>
    </#list>
  <#else>
    <p>This mirror keeps no journal yet, so it cannot say what changed. <a href="${root}feed.xml">Its feed</a> has the newest papers.
  </#if>
</@layout.frame>
