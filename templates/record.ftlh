<#import "layout.ftlh" as layout>
<#assign paper = page.paper>

<#macro head>
  <#local head = page.head>
  <link rel="canonical" href="${head.canonicalUrl}">
  <link rel="cite-as" href="${page.registryUrl}">
  <link rel="describedby" type="application/json" href="${page.documentUrl}">
  <meta name="description" property="og:description" content="${head.description}">
  <meta property="og:title" content="${head.title}">
  <meta property="og:type" content="article">
  <meta property="og:url" content="${head.url}">
  <#list head.citationTags as tag><meta name="${tag.name}" content="${tag.content}"></#list>
  <script type="application/ld+json">${head.jsonLd}</script>
</#macro>

<#macro unsigned field><#if paper.unsigned?seq_contains(field)> <b class="tag">${field} unsigned</b></#if></#macro>

<@layout.frame title=page.head.title kind="record" head=head>
  <#list page.verdict.warnings>
    <div class="alert"><b>Published with warnings</b><ul><#items as warning><li>${warning?cap_first}.</#items></ul></div>
  </#list>
  <p class="meta">${paper.source} · <@layout.day paper.submitted/><@unsigned "title"/>
  <h1>${paper.title.html}</h1>
  <#if paper.authors?has_content><p class="authors"><#list paper.authors as name><span>${name}<#sep>,</#sep></span> </#list><@unsigned "authors"/></#if>
  <article>
    <#if paper.excerpt.text?has_content>
      <h2>Abstract<#if paper.excerptIsCut> excerpt</#if><@unsigned "abstract"/></h2>
      <p class="abstract">${paper.excerpt.html}<#if paper.excerptIsCut>…</#if>
    </#if>
    <#if paper.arxivUrl?has_content>
      <p class="actions"><a href="${paper.arxivUrl}">Read on arXiv</a> <a href="${paper.pdfUrl}">PDF</a> <a href="https://doi.org/${paper.doi}">DOI</a>
    </#if>
  </article>
  <aside>
    <dl>
      <dt>Pith Number<dd><code id="number">${page.number}</code>
      <#if paper.version gt 0><dt>Version<dd>${paper.version}<#if page.otherVersions?has_content>; also held: <@layout.links page.otherVersions/></#if></#if>
      <#if paper.categories?has_content><dt>Categories<dd><@layout.links paper.categories/></#if>
      <dt>Licence<dd><#if paper.licence??><@layout.link paper.licence/><#else>Not stated</#if>
      <dt>This page<dd>A mirror of <a href="${page.registryUrl}">the registry’s page</a>
    </dl>
  </aside>
  <section>
    <#include "record-verdict.ftlh">
    <#include "record-graph.ftlh">
    <h2>Cite</h2>
    <p class="note">The registry sorts authors alphabetically.<#if paper.arxivUrl?has_content> <a href="${paper.arxivUrl}">arXiv</a> has the true order.</#if>
    <details open><summary>BibTeX</summary><pre data-save="bib">${page.citation.bibtex}</pre></details>
    <details><summary>CSL-JSON</summary><pre data-save="csl.json">${page.citation.csl}</pre></details>
    <h2>Files and names</h2>
    <dl class="files">
      <dt>Download<dd><@layout.links page.downloads/>
      <dt>Check it elsewhere<dd><code>java -jar pith-mirror.jar verify ${page.downloads[0].label}</code>
      <dt>Aliases<dd>${page.aliases?join(", ")}
      <#if page.mirrors?has_content><dt>Also available at<dd><@layout.links page.mirrors/></#if>
    </dl>
    <details><summary>Canonical record</summary><pre>${page.canonicalRecord}</pre></details>
  </section>
</@layout.frame>
