<#import "layout.ftlh" as layout>
<#macro head><link rel="stylesheet" href="${root}assets/network.css"></#macro>

<#macro scope of>
  <#local parts = []>
  <#if of.share != "1/1"><#local parts += ["share " + of.share?replace("/", " of ")]></#if>
  <#if of.follows?has_content><#local parts += ["follows " + of.follows?join(", ")]></#if>
  <#if of.categories?has_content><#local parts += ["only " + of.categories?join(", ")]></#if>
  <#if of.years?has_content><#local parts += ["submitted in " + of.years?join(", ")?replace("-", "–")]></#if>
  ${parts?has_content?then(parts?join("; ")?cap_first, "Any record that its operator chooses")}<#t>
</#macro>

<#macro bar label count kind>
  <dt>${label}<dd><span class="${kind}" style="width:${(75 * count / most)?ceiling}%"></span>${count?string(",##0")}
</#macro>

<#assign copies = page.copies, most = [copies.one, copies.two, copies.more, 1]?max>
<@layout.frame title="Network" kind="narrow" head=head>
  <h1>Network</h1>
  <p>A record is safer for each mirror that holds it. This one reads its peers’ inventories when it updates, and notes the latest entry of their journals in its own.
  <dl><dt>This mirror’s scope<dd><@scope page.scope/></dl>
  <h2>Copies of this mirror’s records</h2>
  <dl class="bars">
    <@bar "Only here" copies.one "alone"/>
    <@bar "Two copies" copies.two "paired"/>
    <@bar "Three or more" copies.more "paired"/>
  </dl>
  <p class="note">The counts include this mirror, and leave out the registry and any mirror that is not its peer. A copy is what a peer’s inventory says it holds; the <code>audit</code> command checks that.
  <#if copies.one gt 0>
    <p>To keep a second copy of the ${layout.count(copies.one, "record")} held only here, save <a href="only-here.txt" download>the list</a> and run:
    <pre>java -jar pith-mirror.jar fetch --ids only-here.txt --from ${site.hasAddress?then(site.baseUrl, "THIS-MIRROR")}</pre>
  </#if>
  <h2>Peers</h2>
  <#list page.peers as peer>
    <section class="peer">
      <h3><a href="${peer.url}/">${peer.name}</a></h3>
      <dl>
        <dt>Scope<dd><#if peer.scope??><@scope peer.scope/><#else>Not known</#if>
        <dt>Last seen<dd><#if peer.lastSeen??><@layout.day peer.lastSeen/><#if !peer.isHinted> <b class="tag">not counted</b> It has not answered for ${page.daysHinted} days or more.</#if><#else>Never</#if>
        <#if peer.isHinted><dt>Holds<dd>${layout.count(peer.documents, "document")}, with ${peer.shared?string(",##0")} of this mirror’s records</#if>
        <dt>Journal<dd><#assign fault = {"broken": "It is damaged", "rolled_back": "It was rolled back", "rewritten": "It was rewritten", "key_changed": "Another key took over, with no handover"}[peer.journal]!"">
          <#if fault?has_content><b class="tag">did not hold</b> ${fault}<#if peer.entry gt 0>; it last held at entry ${peer.entry}</#if>
          <#elseif peer.journal == "held">It held, to entry ${peer.entry}, <#if peer.key?has_content>signed by the key <code>${peer.key}</code><#else>but is unsigned</#if>
          <#elseif peer.journal == "none">It has none
          <#else>Not checked<#if peer.entry gt 0> since entry ${peer.entry}</#if>
          </#if>
      </dl>
    </section>
  <#else>
    <p>This mirror lists no peers.
  </#list>
  <p class="note">For programs: <a href="peers.json">peers and counts</a>, and the <a href="${root}pith-mirrors.json">mirror manifest</a>.
</@layout.frame>
