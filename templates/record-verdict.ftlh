<#-- Part of record.ftlh: one plain verdict, which opens into each check. -->
<#assign verdict = page.verdict signer = verdict.byRegistry?then("the registry’s key", "a key that this mirror trusts, not the registry’s")>
<div class="verdict<#if verdict.warnings?has_content || !page.isBundle> partial</#if>" data-document="${page.documentUrl}">
  <details>
    <#if page.isBundle>
      <summary><b>Verified<#if verdict.warnings?has_content>, with warnings</#if>.</b> Signed with ${signer}.</summary>
    <#else>
      <summary><b>Partly signed<#if verdict.warnings?has_content>, with warnings</#if>.</b> The canonical record is signed with ${signer}. Fields marked unsigned could have been edited by anyone.</summary>
    </#if>
    <ul class="checks">
      <#list verdict.checks as check>
        <li class="${check.result}">${check.description}: ${check.result?replace("_", " ")}<#if check.digest?has_content> <code>${check.digest}</code></#if>
      </#list>
    </ul>
    <#list verdict.keys as key><p>Key ${key.name}, fingerprint <code>${key.fingerprint}</code></#list>
    <#if verdict.builtAt??><p>Bundle built ${verdict.builtAt.text}. Later events are not here.</#if>
  </details>
</div>
