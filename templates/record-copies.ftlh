<#-- The peers whose inventories list this record. copies.js adds when each was last seen. -->
<dt>Copies<#list page.copies as copy><dd data-copy><a href="${copy.url}">${copy.name}</a>, seen there since <@layout.day copy.since/></#list>
