<#import "layout.ftlh" as layout>
<@layout.frame title="Bulk data" kind="narrow prose">
  <h1>Bulk data</h1>
  <p class="lead">The metadata of every record on this mirror, as CSV, JSON Lines and BibTeX.
  <p>The values come from signed documents, but these files are not signed. To get the documents themselves, run <code>java -jar pith-mirror.jar sync ${site.hasAddress?then(site.baseUrl, "URL")}</code><#if !site.hasAddress>, with this mirror’s address</#if>.
  <h2>Download</h2>
  <#if page.parts?size == 1>
    <p class="actions"><@formats page.parts[0]/>
  <#else>
    <p>The records are split into ${layout.count(page.parts?size, "part")} by the start of their ID. The split changes as the mirror grows, so let a script read <a href="${root}data/files.txt">the list of files</a>:
    <#if site.hasAddress><pre>curl -s ${site.baseUrl}/data/files.txt | grep 'csv$' | xargs curl --remote-name-all</pre></#if>
    <details><summary>All parts</summary>
      <dl><#list page.parts as part><dt>${part.label}<dd><@formats part/></#list></dl>
    </details>
  </#if>
  <h2>Columns</h2>
  <p>CSV and JSON Lines have the same fields, in UTF-8. In CSV, text that starts with <code>=</code>, <code>+</code>, <code>-</code> or <code>@</code> gets an apostrophe in front, so that a spreadsheet does not run it.
  <dl>
    <dt><code>pith_number</code><dd>The record’s name. Each version of a paper has its own.
    <dt><code>kind</code><dd><code>bundle</code> is signed as a whole. <code>record</code> has no signed authors, so none are given.
    <dt><code>source</code><dd>The paper and its version, such as arXiv:2506.06472v1.
    <dt><code>arxiv_id</code><dd>Empty if the paper is not on arXiv. Import it as text, or a spreadsheet drops its closing zeros.
    <dt><code>version</code><dd>Empty, or <code>null</code>, if the record gives none.
    <dt><code>title</code><dd>With formulas left as TeX. Empty if no signature confirms one, and cut if it is very long.
    <dt><code>authors</code><dd>Separated by semicolons in CSV. A very long list ends in “et al.”
    <dt><code>author_order</code><dd><code>alphabetical</code>, as the registry signs them, or <code>arxiv</code>, the paper’s own order, which nothing signs.
    <dt><code>categories</code><dd>The primary one first. Separated by spaces in CSV.
    <dt><code>submitted</code><dd>The date, in UTC.
    <dt><code>warnings</code><dd>The codes of any warnings, which the record’s page explains.
    <dt><code>sha256</code><dd>The digest of the document as this mirror publishes it.
    <dt><code>url</code><dd>The record’s page here.
  </dl>
</@layout.frame>

<#macro formats part><a href="${root}${part.csv}" download>CSV</a> <a href="${root}${part.jsonl}" download>JSON Lines</a> <a href="${root}${part.bib}" download>BibTeX</a></#macro>
