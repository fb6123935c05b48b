<#import "layout.ftlh" as layout>
<@layout.frame title="Search" kind="narrow search" box=false>
  <h1>Find a paper</h1>
  <@layout.searchBox/>
  <noscript><p>Search needs JavaScript. Without it, <a href="${root}browse/">browse the records</a>, or go to <code>pith/</code> followed by the 26 characters that end a Pith Number.</p></noscript>
  <p id="outcome" class="note" role="status"></p>
  <ol id="results" class="entries"></ol>
  <p><button id="more" hidden>Show more</button>
  <div id="elsewhere" hidden><@layout.elsewhere/></div>
</@layout.frame>
