<#-- Part of record.ftlh: what the bundle's valid events hold, and what they lack. -->
<#macro signedBy event><#if event.trusted>key ${event.keyName}<#else>key <code>${event.keyFingerprint}</code>, which this mirror does not vouch for<#if event.declaredSigner?has_content> (self-declared as “${event.declaredSigner}”)</#if></#if></#macro>
<#macro payload event><#if event.payload?has_content><details><summary>Payload, as signed</summary><pre>${event.payload}</pre></details></#if></#macro>

<h2>What this record holds</h2>
<#if !page.graph??>
  <p>This mirror has the record but not its bundle, so it cannot say what anchors, attestations, citations, replications or integrity findings there are.
<#else>
  <#assign graph = page.graph>
  <dl>
    <#list graph.tallies as tally>
      <#if tally.count gt 0><dt>${tally.label}<dd>${tally.count} (signature checked, content not<#if tally.untrusted gt 0>; ${tally.untrusted} by a self-declared signer</#if>)</#if>
    </#list>
    <#if graph.absent?has_content><dt>As of ${page.verdict.builtAt.text}<dd>No ${graph.absent}.</#if>
    <#if graph.timestampProofs gt 0><dt>Timestamp proofs<dd>${graph.timestampProofs} carried, not checked</#if>
    <dt>Integrity<dd data-signed="findings">${(graph.integrity.summary)!"No report, so unchecked."}
    <#list (graph.integrity.detectors)![]><dt>Detectors<dd><#items as detector>${detector.name} ${detector.version} (${detector.status})<#sep>, </#items></#list>
  </dl>
  <#list (graph.integrity.findings)![]>
    <h2>Integrity findings</h2>
    <p class="note">Reported by the registry’s automatic detectors, which can be wrong. This mirror has not checked them.
    <ul class="items">
      <#items as finding>
        <li data-signed="finding"<#if finding.withdrawn> class="withdrawn"</#if>><b class="tag" data-field="standing">${finding.severity}</b> <b data-field="type">${finding.type?cap_first}</b><#rt>
        <#if finding.reference?has_content> in reference <span data-field="reference">${finding.reference}</span><#elseif finding.subject??> in a cited work</#if><#t>
        <#if finding.subject??> (<span data-field="work"><@layout.link finding.subject/></span>)</#if>.<#lt>
        <#if finding.withdrawn>The registry has withdrawn this finding.<#if finding.note?has_content> Its note:</#if></#if> <span data-field="note">${finding.note}</span>
        <p class="meta">The registry’s detector <span data-field="detector">${finding.detector}</span>, ${finding.date.text}<#if finding.paperVersion?has_content>, on version ${finding.paperVersion}</#if>
      </#items>
    </ul>
  </#list>
  <#list graph.claims>
    <h2>Claims <b class="tag">machine-extracted</b></h2>
    <p class="note">Extracted by the registry’s software. They are not the authors’ statements.
    <ul class="items"><#items as claim><li>${claim.text.html}<p class="meta">${claim.kind?cap_first}</#items></ul>
  </#list>
  <#if graph.referenceCount gt 0>
    <h2>References</h2>
    <p class="note">The bundle lists ${graph.references?size} of ${layout.count(graph.referenceCount, "reference")}.
    <#if graph.resolvedReferences gt 0>The registry matched ${graph.resolvedReferences} to a known work.</#if>
    <#if graph.anchoredReferences gt 0>It has its own record of ${graph.anchoredReferences}.</#if>
    <#list graph.references>
      <ul class="items"><#items as work><li>${work.title.html}<#if work.year?has_content> (${work.year})</#if><#if work.link??> <@layout.link work.link/></#if></#items></ul>
    </#list>
  </#if>
  <h2>Timeline</h2>
  <ol class="timeline">
    <#list graph.timeline as event>
      <li><b>${event.type?cap_first}</b><#if event.superseded> <b class="tag">superseded</b><#elseif event.dropped> <b class="tag">since dropped</b></#if> ${event.date.text}, <@signedBy event/>.<#if event.dropped && event.words?has_content><br><q>${event.words}</q><#elseif event.meaning?has_content><br>${event.meaning}</#if><#if event.superseded> A later event by the same key replaces it.</#if>
      <#if event.payload?has_content><@payload event/></#if>
    </#list>
    <#if page.verdict.dropped?has_content>
      <li id="dropped"><b>Dropped</b> by ${page.verdict.builtAt.text}.<br>The record was signed again without what is marked above. This mirror keeps the earlier bundle as proof.
    </#if>
  </ol>
</#if>
