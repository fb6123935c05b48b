// The verdicts on a list: on the page, and as files to save.

import { pageOf, root } from "../lookup.js";
import { readable, split } from "../typeset.js";

const GROUPS = { attention: "Need attention", unchecked: "Not checked", fine: "Fine" };

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const having = (verdicts, wanted) => verdicts.filter(({ status }) => status === wanted);
const placeOf = ({ file, entry: { line, key, identifier } }) => [key, `${file}, line ${line}`, identifier].filter(Boolean).join(" · ");
const nameOf = ({ entry, record }) => readable(entry.title || record?.title || "") || (entry.kind === "unreadable" ? "" : entry.remark);

const basisOf = ({ record }) => `Checked against the signed record of ${record.label}.`;
const limitsOf = ({ record, isTitleCompared }) =>
  `${isTitleCompared ? "" : " No title was compared."}${record.isBundle ? "" : " It is a bare record, which cannot carry corrections or findings."}`;

export function summaryOf(verdicts) {
  const [attention, unchecked, fine] = Object.keys(GROUPS).map((status) => having(verdicts, status).length);
  return `${verdicts.length} reference${verdicts.length === 1 ? "" : "s"}: ${attention} need${attention === 1 ? "s" : ""} attention, ${unchecked} not checked, ${fine} fine.`;
}

function asText(verdicts) {
  const describe = (verdict) => [placeOf(verdict), nameOf(verdict), ...verdict.problems.map(({ message }) => message),
    verdict.record && `${basisOf(verdict)}${limitsOf(verdict)} ${pageOf(verdict.record.id)}`].filter(Boolean).join("\n  ");
  const groups = Object.entries(GROUPS).filter(([status]) => having(verdicts, status).length)
    .flatMap(([status, heading]) => [heading.toUpperCase(), ...having(verdicts, status).map(describe)]);
  return [`Checked against ${root} on ${new Date().toISOString().slice(0, 10)}.\n${summaryOf(verdicts)}`, ...groups].join("\n\n");
}

/** As `check --json` gives it. */
function asJson(verdicts) {
  const results = verdicts.map(({ file, entry: { line, key, identifier }, record, status, problems }) =>
    ({ file, line, key: key || null, identifier, pith_number: record?.number ?? null, status, problems }));
  return JSON.stringify({ results, summary: Object.fromEntries(Object.keys(GROUPS).map((status) => [status, having(verdicts, status).length])) }, null, 1);
}

function saveButton(label, download, content) {
  return element("button", { type: "button", onclick: () => {
    const href = URL.createObjectURL(new Blob([content(), "\n"]));
    element("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } }, label);
}

function withFormula({ text, isFormula }) {
  // In BibTeX, braces only protect capitals.
  const span = element("span", {}, isFormula ? text : text.replace(/[{}]/g, ""));
  if (isFormula) span.dataset.tex = text;
  return span;
}

function item(verdict) {
  const { record, problems } = verdict;
  return element("li", {},
    element("p", { className: "meta" }, placeOf(verdict)),
    nameOf(verdict) && element("h3", {}, ...split(nameOf(verdict)).map(withFormula)),
    ...problems.map(({ code, message }) => element("p", { className: `problem ${code}` }, message)),
    record && element("p", { className: "meta" }, element("a", { href: pageOf(record.id) }, basisOf(verdict)), limitsOf(verdict)));
}

export function reportOn(verdicts) {
  const tools = element("p", { className: "tools" },
    saveButton("Save the report", "references-checked.txt", () => asText(verdicts)),
    saveButton("Save as JSON", "references-checked.json", () => asJson(verdicts)));
  const groups = Object.entries(GROUPS).map(([status, heading]) => [status, heading, having(verdicts, status)]).filter(([, , group]) => group.length);
  return [tools, ...groups.map(([status, heading, group]) =>
    element("section", { className: status }, element("h2", {}, `${heading} (${group.length})`), element("ol", { className: "items" }, ...group.map(item))))];
}
