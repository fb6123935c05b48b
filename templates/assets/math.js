// Renders formulas with KaTeX. One that KaTeX cannot read stays as its source.

function add(name, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(name), properties, { onload, onerror }));
  });
}

const loaded = Promise.all([
  add("link", { rel: "stylesheet", href: new URL("katex/katex.min.css", import.meta.url) }),
  add("script", { src: new URL("katex/katex.min.js", import.meta.url) }),
]);

export async function render(scope) {
  await loaded;
  for (const span of scope.querySelectorAll(".math:not([data-source])")) {
    const source = span.textContent;
    const delimiter = /^\$[^$]/.test(source) ? 1 : 2;
    const formula = document.createElement("span");
    try {
      katex.render(source.slice(delimiter, -delimiter), formula, { strict: "ignore", trust: false, maxSize: 10 });
      span.replaceChildren(formula);
    } catch {
      span.title = "This formula could not be rendered";
    }
    span.dataset.source = source;
  }
}

/** For text that the build has not marked, such as a search result. */
export async function markAndRender(element) {
  const { split } = await import("./tex.js");
  element.replaceChildren(...split(element.textContent).map(({ text, isFormula }) =>
    isFormula ? Object.assign(document.createElement("span"), { className: "math", textContent: text }) : text));
  await render(element);
}
