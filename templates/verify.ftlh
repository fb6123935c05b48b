<#import "layout.ftlh" as layout>
<@layout.frame title="Verify a file" kind="narrow verify">
  <h1>Verify a file</h1>
  <p class="lead">Check bundles or records against <a href="${root}status/">the keys that this mirror trusts</a>. The files stay on your computer.
  <label class="drop">Drop files here, or choose them <input type="file" id="file" multiple></label>
  <noscript><p>This check needs JavaScript. The command below does not.</p></noscript>
  <div id="report" role="status"></div>
  <h2>What this can prove</h2>
  <p>Your browser recomputes the digests and the Ed25519 signatures. But the script and the keys come from this mirror, so the result is only as honest as the mirror is: a mirror’s own script cannot vouch for that mirror.
  <p>A bundle is signed as a whole. In a record, all but the canonical record and the title is unsigned. Neither signature judges the paper.
  <p>For an independent answer, check the file on another mirror, or with your own copy of pith-mirror:
  <pre>java -jar pith-mirror.jar verify bundle.json</pre>
</@layout.frame>
