<#-- Part of record.ftlh: what the bundle's valid events hold, and what they lack. -->
<#macro signedBy event><#if event.trusted>key ${event.keyName}<#else>key <code>${event.keyFingerprint}</code>, which this mirror does not vouch for<#if event.declaredSigner?has_content> (self-declared as “${event.declaredSigner}”)</#if></#if></#macro>

<h2>What this record holds</h2>
<#if !page.graph??>
  <p>This mirror has the record but not its bundle, so it cannot say what anchors, attestations, citations, replications or integrity findings there are.
<#else>
  <#assign graph = page.graph>
  <dl>
    <#list graph.tallies as tally>
      <dt>${tally.label}<dd><#if tally.count == 0>None<#else>${tally.count} (signature checked, content not<#if tally.untrusted gt 0>; ${tally.untrusted} by a self-declared signer</#if>)</#if>
    </#list>
    <#if graph.timestampProofs gt 0><dt>Timestamp proofs<dd>${graph.timestampProofs} carried, not checked</#if>
    <dt>Integrity<dd><#rt>
    <#if !graph.integrity??>
      No report, so unchecked
    <#else>
      <#list graph.integrity.detectors>
        Detectors: <#items as detector>${detector.name} ${detector.version} (${detector.status})<#sep>, </#items>. The registry lists ${layout.count(graph.integrity.findings?size, "finding")}.
      <#else>
        <#if graph.integrity.findings?has_content>${layout.count(graph.integrity.findings?size, "finding")}<#else>No detector ran, so unchecked</#if>
      </#list>
    </#if>
  </dl>
  <#list (graph.integrity.findings)![]>
    <h2>Integrity findings</h2>
    <p class="note">Reported by the registry’s automatic detectors, and not checked by this mirror.
    <ul class="items">
      <#items as finding>
        <li><b class="tag">${finding.severity}</b> <b>${finding.type?cap_first}.</b> ${finding.note}<#if finding.subject??> <@layout.link finding.subject/></#if>
        <p class="meta">The registry’s detector ${finding.detector}
      </#items>
    </ul>
  </#list>
  <#list graph.corrections>
    <h2>Corrections</h2>
    <ul class="items"><#items as event><li>${event.date.text}, <@signedBy event/><pre>${event.payload}</pre></#items></ul>
  </#list>
  <#list graph.claims>
    <h2>Claims <b class="tag">machine-extracted</b></h2>
    <p class="note">Extracted by the registry’s software. They are not the authors’ statements.
    <ul class="items"><#items as claim><li>${claim.text.html}<p class="meta">${claim.kind?cap_first}</#items></ul>
  </#list>
  <#if graph.referenceCount gt 0>
    <h2>References</h2>
    <p class="note">The bundle lists ${graph.references?size} of ${layout.count(graph.referenceCount, "reference")}.
    <#list graph.references>
      <ul class="items"><#items as work><li>${work.title.html}<#if work.year?has_content> (${work.year})</#if><#if work.link??> <@layout.link work.link/></#if></#items></ul>
    </#list>
  </#if>
  <h2>Events</h2>
  <ol class="timeline">
    <#list graph.events as event>
      <li><b>${event.type?cap_first}</b><#if event.superseded> <b class="tag">superseded</b></#if> ${event.date.text}, <@signedBy event/>
      <#if event.payload?has_content><details><summary>Payload, as signed</summary><pre>${event.payload}</pre></details></#if>
    </#list>
  </ol>
</#if>
