// Typesets each element that has a formula in data-tex. One that KaTeX cannot read shows its source.

import table from "./tex-table.js";

function add(name, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(name), properties, { onload, onerror }));
  });
}

const loaded = Promise.all([
  add("link", { rel: "stylesheet", href: new URL("katex/katex.min.css", import.meta.url) }),
  add("script", { src: new URL("katex/katex.min.js", import.meta.url) }),
]);

const typeset = new WeakSet();
const macros = () => Object.fromEntries(Object.entries(table.macros).map(([name, tex]) => [`\\${name}`, tex]));

/** A formula that is wider than its paragraph, and cannot break, scrolls by itself. */
function fit() {
  const spans = [...document.querySelectorAll(".math")];
  const isWide = spans.map((span) => {
    const room = span.closest("p, h1, li, dd, main").clientWidth;
    return [...span.querySelectorAll(".katex-html > *")].some((part) => part.offsetWidth > room);
  });
  spans.forEach((span, i) => {
    if (span.classList.toggle("wide", isWide[i])) span.tabIndex = 0;
    else span.removeAttribute("tabindex");
  });
}

addEventListener("resize", fit);
document.addEventListener("toggle", fit, true);

export async function render(scope) {
  await loaded;
  for (const span of scope.querySelectorAll("[data-tex]")) {
    if (typeset.has(span)) continue;
    typeset.add(span);
    const source = span.dataset.tex;
    const delimiter = source.startsWith("\\ensuremath") ? 0 : /^\$[^$]/.test(source) ? 1 : 2;
    const formula = document.createElement("span");
    try {
      // KaTeX writes a formula's own definitions into the macros, so each formula gets a copy.
      const options = { strict: "ignore", trust: false, maxSize: 10, macros: macros() };
      katex.render(source.slice(delimiter, source.length - delimiter), formula, options);
      span.replaceChildren(formula);
    } catch {
      Object.assign(span, { textContent: source, title: "This formula could not be rendered" });
    }
    span.classList.add("math");
  }
  fit();
  document.fonts.ready.then(fit);
}
