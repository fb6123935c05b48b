<#import "layout.ftlh" as layout>
<@layout.frame title=page.title kind="narrow prose">
  ${page.opening}
  <#if page.overview??><#include "overview.ftlh"></#if>
  ${page.rest}
  <#if page.overview??><p class="note">Thank you to arXiv for use of its open access interoperability.</#if>
</@layout.frame>
