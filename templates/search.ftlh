<#import "layout.ftlh" as layout>
<#macro head><link rel="stylesheet" href="${root}assets/search.css"></#macro>
<@layout.frame title="Search" kind="narrow search" head=head box=false>
  <h1>Find a paper</h1>
  <@layout.searchBox/>
  <#-- Not in <noscript>, since a browser with JavaScript still runs no module from a disk. -->
  <p id="outcome" class="note" role="status"><span class="until-started">Search needs JavaScript and a web server, so it cannot run from a disk. Without them, <a href="${root}browse/">browse the records</a>, or go to <code>pith/</code> followed by the 26 characters that end a Pith Number.</span></p>
  <ol id="results" class="entries"></ol>
  <p><button id="more" hidden>Show more</button>
  <div id="elsewhere" hidden><@layout.elsewhere/></div>
</@layout.frame>
