<#import "layout.ftlh" as layout>
<#macro head>
  <link rel="alternate" type="application/atom+xml" title="Newest records" href="${root}feed.xml">
  <meta name="description" content="Signed Pith records of arXiv papers, kept by an independent mirror.">
</#macro>
<@layout.frame title=site.name kind="home" head=head box=false>
  <h1>Signed records of arXiv papers, kept where you can check them</h1>
  <p class="lead">This mirror holds <a href="${root}status/">${layout.count(page.papers, "paper")}</a> in ${page.categoryCount?string(",##0")} ${(page.categoryCount == 1)?then("category", "categories")}<#if page.records gt 0>, each checked against its signature before it was published</#if>. You can also <a href="${root}check/">check a list of references</a> against them.
  <@layout.searchBox/>
  <#if page.newest?has_content>
    <section>
      <h2>Newest papers</h2>
      <@layout.entries page.newest/>
    </section>
    <aside>
      <h2>Categories</h2>
      <@layout.shelves page.topCategories/>
      <p class="note"><a href="${root}browse/">Browse everything</a> · <a href="${root}feed.xml">Atom feed</a>
    </aside>
  </#if>
</@layout.frame>
