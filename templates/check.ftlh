<#import "layout.ftlh" as layout>
<#macro head>
  <link rel="stylesheet" href="${root}assets/check/page.css">
  <script type="module" src="${root}assets/check/page.js"></script>
</#macro>
<@layout.frame title="Check references" kind="narrow" head=head>
  <h1>Check references</h1>
  <p class="lead">Find wrong titles, withdrawals and corrections in a bibliography, by the signed records that this mirror holds.
  <p class="note">BibTeX, <code>.bbl</code>, RIS, CSL-JSON, CSV, or a reference list copied from a PDF. Your list is not uploaded. Your browser downloads each record that it cites, so the mirror’s host can see which those are.
  <label class="drop">Drop files here, or choose them <input type="file" id="file" multiple></label>
  <form id="paste">
    <label for="references">Or paste the references</label>
    <textarea id="references" rows="6" required autocapitalize="off" spellcheck="false"></textarea>
    <button disabled>Check</button>
  </form>
  <noscript><p>This check needs JavaScript. The command below does not.</p></noscript>
  <p id="outcome" class="lead" role="status" tabindex="-1"></p>
  <progress id="progress" aria-label="References checked" hidden></progress>
  <div id="report"></div>
  <h2>What this can prove</h2>
  <p>“Fine” means that your browser verified a signed record, and that nothing in it speaks against the reference. It does not judge the paper, and authors and years are not compared. A title is compared only where the format says which words are the title, so not in copied text.
  <p>Only references with an arXiv id or a Pith Number can be checked, and only against what this mirror held at <a href="${root}status/">its last update</a>. The script and the keys come from this mirror too. The command uses your own keys, and also asks the registry:
  <pre>java -jar pith-mirror.jar check references.bib</pre>
</@layout.frame>
