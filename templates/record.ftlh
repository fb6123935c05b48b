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
  <#if head.url?has_content><meta property="og:url" content="${head.url}"></#if>
  <#list head.citationTags as tag><meta name="${tag.name}" content="${tag.content}"></#list>
  <script type="application/ld+json">${head.jsonLd}</script>
</#macro>

<#macro unsigned field><#if paper.unsigned?seq_contains(field)> <b class="tag">${field} unsigned</b></#if></#macro>

<#macro names all><#list all as name><a href="${root}search/?author=${name?url("UTF-8")?replace("%20", "+")}">${name}</a><#sep>, </#list></#macro>

<@layout.frame title=page.head.title kind="record" head=head>
  <#list page.verdict.warnings>
    <div class="alert"><b>Published with warnings</b><ul><#items as warning><li>${warning?cap_first}.</#items></ul></div>
  </#list>
  <#if page.newer??><p class="alert">A newer version of this paper is held here: <@layout.link page.newer/>.</#if>
  <#if paper.withdrawal?? || paper.lacksPdf || page.verdict.withdrawn || (page.graph.corrections)?has_content><#include "record-notices.ftlh"></#if>
  <p class="meta"><span data-signed="source">${paper.source}</span> · first submitted <@layout.day paper.submitted/>
  <h1>${paper.title.html}</h1>
  <#if paper.claimedTitle??><p class="note">The record gives a title that its signed digest does not confirm: <q>${paper.claimedTitle.html}</q><@unsigned "title"/></#if>
  <#if paper.authors?has_content>
    <#assign folds = paper.authors?size gt 25>
    <div class="authors" data-signed="authors">
      <p><@names folds?then(paper.authors[0..<12], paper.authors)/><#if paper.hasMoreAuthors && !folds> et al.</#if><@unsigned "authors"/>
      <#if folds><details><summary>and ${layout.count(paper.authors?size - 12, "other")}</summary><p><@names paper.authors[12..]/><#if paper.hasMoreAuthors> et al.</#if></details></#if>
    </div>
    <#if paper.authors?size gt 1><p class="note order"><#if paper.hasArxivOrder>The order is arXiv’s, and is unsigned.<#else>In alphabetical order, which may not be the paper’s.</#if></#if>
  </#if>
  <#if paper.authorsText?has_content>
    <details class="order"><summary>The names may be misread: see the <#if page.isBundle>signed<#else>record’s</#if> text</summary><p data-signed="authors-text">${paper.authorsText}</details>
  </#if>
  <article>
    <#if paper.excerpt.text?has_content>
      <h2>Abstract<#if paper.excerptIsCut> excerpt</#if><@unsigned "abstract"/></h2>
      <div class="abstract" data-signed="abstract"<#if paper.abstractIsConfirmed> data-whole</#if>><p>${paper.excerpt.html}<#if paper.excerptIsCut>…</#if></div>
      <#if paper.abstractIsConfirmed><p class="note">From arXiv. The signed digest confirms it, ignoring case and spacing.</#if>
    </#if>
    <#if paper.headline??><p class="headline"><b class="tag">machine-written summary</b> ${paper.headline.html}</#if>
    <#if paper.arxivUrl?has_content>
      <p class="actions"><a href="${paper.arxivUrl}">Read on arXiv</a><#if !paper.lacksPdf> <a href="${paper.pdfUrl}">PDF</a></#if> <a href="https://doi.org/${paper.doi}">DOI</a>
    </#if>
  </article>
  <aside>
    <dl>
      <dt>Pith Number<dd><code id="number">${page.number}</code>
      <#if paper.version gt 0><dt>Version<dd>${paper.version}<#if page.otherVersions?has_content>; also held: <@layout.links page.otherVersions/></#if></#if>
      <#if paper.categories?has_content><dt>Categories<dd><ul class="subjects"><#list paper.categories as category><li><a href="${category.url}">${category.label}</a> ${category.name}</#list></ul></#if>
      <dt>Licence<dd><#if paper.licence??><@layout.link paper.licence/><#else>Not stated</#if>
      <dt>This page<dd>A mirror of <a href="${page.registryUrl}">the registry’s page</a>
    </dl>
  </aside>
  <section>
    <#include "record-verdict.ftlh">
    <#include "record-graph.ftlh">
    <h2>Cite</h2>
    <#assign citesArxiv = paper.authors?size gt 1 && !paper.hasArxivOrder && paper.bibtexUrl?has_content>
    <#if citesArxiv>
      <p class="actions"><a href="${paper.bibtexUrl}">Get the citation from arXiv</a>
      <p class="note">arXiv has the authors in the paper’s order. The registry sorts authors alphabetically, so the entries below may start with the wrong one.
    </#if>
    <details<#if !citesArxiv> open</#if>><summary>BibTeX</summary><pre data-save="bib" tabindex="0">${page.citation.bibtex}</pre></details>
    <details><summary>CSL-JSON</summary><pre data-save="csl.json" tabindex="0">${page.citation.csl}</pre></details>
    <h2>Files and names</h2>
    <dl class="files">
      <dt>Download<dd><@layout.links page.downloads/>
      <dt>Check it elsewhere<dd><code>java -jar pith-mirror.jar verify ${page.downloads[0].label}</code>
      <dt>Aliases<dd>${page.aliases?join(", ")}
      <#if page.mirrors?has_content><dt>Also available at<dd><@layout.links page.mirrors/></#if>
      <#if page.copies?has_content><#include "record-copies.ftlh"></#if>
    </dl>
    <details><summary>Canonical record</summary><pre>${page.canonicalRecord}</pre></details>
  </section>
</@layout.frame>
