<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'">
<meta http-equiv="refresh" content="0;url=${page.target}">
<title>${page.number}</title>
<link rel="canonical" href="${page.canonicalUrl}">
<link rel="icon" href="${root}assets/icon.svg">
<a href="${page.target}">${page.number}</a>
