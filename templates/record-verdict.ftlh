<#-- Part of record.ftlh: one plain verdict, which opens into each check. -->
<#assign verdict = page.verdict signer = verdict.byRegistry?then("the registry’s key", "a key that this mirror trusts, not the registry’s")>
<div class="verdict<#if verdict.warnings?has_content || !page.isBundle> partial</#if>" data-document="${page.documentUrl}">
  <details>
    <#if page.isBundle>
      <summary><b>Verified<#if verdict.warnings?has_content>, with warnings</#if>.</b> Signed with ${signer}. A signature does not judge the paper.</summary>
    <#else>
      <summary><b>Partly signed<#if verdict.warnings?has_content>, with warnings</#if>.</b> The canonical record is signed with ${signer}. All but that<#if verdict.coversTitle> and the title</#if> is unsigned, and anyone could have edited it. A signature does not judge the paper.</summary>
    </#if>
    <ul class="checks">
      <#list verdict.checks as check>
        <li class="${check.result}">${check.description}: ${check.result?replace("_", " ")}<#if check.digest?has_content> <code>${check.digest}</code></#if>
      </#list>
    </ul>
    <#list verdict.keys as key><p>Key ${key.name}, fingerprint <code>${key.fingerprint}</code></#list>
    <#if verdict.builtAt??><p>Bundle built ${verdict.builtAt.text}. Later events are not here.</#if>
  </details>
  <#if verdict.dropped?has_content>
    <p class="alarm"><b>Events have gone missing.</b> The latest bundle lacks <a href="#dropped">${layout.count(verdict.dropped?size, "event")}</a> that an earlier one has. This mirror keeps both.</p>
  </#if>
  <#if verdict.earlier?has_content><p class="note">Earlier bundles, as signed: <@layout.links verdict.earlier/></p></#if>
</div>
