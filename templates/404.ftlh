<#import "layout.ftlh" as layout>
<#-- Only the script can tell whether the record is held, so this text does not say. -->
<@layout.frame title="Not found" kind="narrow missing" box=false>
  <h1>Page not found</h1>
  <p id="outcome" role="status">There is no page at this address. If it names a paper, this mirror may still hold the record: <a href="${root}browse/">browse the records</a>, or go to <code>pith/</code> followed by the 26 characters that end its Pith Number.</p>
  <ol id="results" class="entries"></ol>
  <@layout.searchBox/>
  <div id="elsewhere"><@layout.elsewhere/></div>
</@layout.frame>
