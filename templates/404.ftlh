<#import "layout.ftlh" as layout>
<@layout.frame title="Not found" kind="narrow missing" box=false>
  <h1>Not on this mirror</h1>
  <p id="outcome" role="status">There is no page at this address.</p>
  <ol id="results" class="entries"></ol>
  <@layout.searchBox/>
  <div id="elsewhere"><@layout.elsewhere/></div>
</@layout.frame>
