<#-- Part of record.ftlh: one plain verdict, which opens into each check. -->
<#assign verdict = page.verdict signer = verdict.byRegistry?then("the registry", "a signer whom this mirror trusts, not the registry,")>
<div class="verdict<#if verdict.warnings?has_content || !page.isBundle> partial</#if>" data-document="${page.documentUrl}">
  <details>
    <#if page.isBundle>
      <summary><b>Verified<#if verdict.warnings?has_content>, with warnings</#if>.</b> The title, authors, abstract and history are unchanged since ${signer} signed them on ${verdict.builtAt.text}.</summary>
    <#else>
      <summary><b>Partly signed<#if verdict.warnings?has_content>, with warnings</#if>.</b> The <#if verdict.coversTitle>title, </#if>arXiv id, date, categories and licence are unchanged since ${signer} signed them. Anyone could have edited what is marked as unsigned.</summary>
    </#if>
    <p>A signature does not judge the paper, or tell what happened later. This mirror made these checks:
    <ul class="checks">
      <#list verdict.checks as check>
        <li class="${check.result}">${check.description}: ${check.result?replace("_", " ")}<#if check.digest?has_content> <code>${check.digest}</code></#if>
      </#list>
    </ul>
    <#list verdict.keys as key><p>Key ${key.name}, fingerprint <code>${key.fingerprint}</code></#list>
  </details>
  <#list verdict.dropped?filter(event -> event.type == "correction") as correction>
    <p class="alarm"><b>A correction was dropped.</b> The <a href="#dropped">timeline</a> has what it said, and when it went.</p><#break>
  <#else>
    <#if verdict.dropped?has_content><p class="alarm"><b>Part of its history was dropped.</b> The <a href="#dropped">timeline</a> has what went, and when.</p></#if>
  </#list>
  <#if verdict.earlier?has_content><p class="note">Earlier bundles, as signed: <@layout.links verdict.earlier/></p></#if>
  <p class="note until-started">Checking in your browser, search and typeset formulas need JavaScript and a web server.</p>
</div>
