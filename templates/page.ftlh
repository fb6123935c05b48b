<#import "layout.ftlh" as layout>
<@layout.frame title=page.title kind="narrow prose">
  ${page.body}
</@layout.frame>
