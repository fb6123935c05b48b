// The page that checks a dropped or pasted bibliography.

import { parseIdentifier } from "../identifiers.js";
import { acceptFiles, trustedKeys } from "../verify.js";
import { recordsUnder } from "./records.js";
import { readList } from "./references.js";
import { reportOn, summaryOf } from "./report.js";
import { verdictOn } from "./verdict.js";

const MOST_BYTES = 20_000_000;
const MOST_REFERENCES = 10_000;
const AT_ONCE = 16;
const ELSEWHERE = "Use the check command of pith-mirror.";
const [form, pasted, outcome, progress, report] = ["paste", "references", "outcome", "progress", "report"].map((id) => document.getElementById(id));
let latestRun;

async function entriesIn(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is over 20 MB. ${ELSEWHERE}`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  const entries = readList(file.name, new TextDecoder(encoding).decode(bytes));
  if (!entries.length) throw new Error(`No reference was found in ${file.name}.`);
  return entries.map((entry) => ({ file: file.name, entry }));
}

async function verdictsOn(files, isWanted) {
  if (!globalThis.crypto?.subtle) throw new Error(`Browsers check signatures only on HTTPS pages. ${ELSEWHERE}`);
  const references = (await Promise.all(files.map(entriesIn))).flat();
  if (references.length > MOST_REFERENCES) throw new Error(`This page takes up to 10,000 references. ${ELSEWHERE}`);
  const versionsOf = recordsUnder(await trustedKeys());
  if (isWanted()) Object.assign(progress, { max: references.length, value: 0, hidden: false });
  const verdicts = [];
  const queue = references.entries();
  await Promise.all(Array.from({ length: AT_ONCE }, async () => {
    for (const [index, { file, entry }] of queue) {
      const [versions, failure] = !entry.identifier ? [[], ""] : await versionsOf(parseIdentifier(entry.identifier))
        .then((found) => [found, ""], (error) => [[], error instanceof TypeError ? "this mirror could not be reached" : error.message]);
      if (!isWanted()) return;
      verdicts[index] = { file, ...verdictOn(entry, versions, failure) };
      progress.value++;
    }
  }));
  return verdicts;
}

/** A slow check of an earlier list must not pass for the verdict on this one. */
async function check(files) {
  const run = (latestRun = Symbol());
  const isWanted = () => run === latestRun;
  outcome.textContent = "Checking…";
  report.replaceChildren();
  const [words, parts] = await verdictsOn(files, isWanted).then((verdicts) => [summaryOf(verdicts), reportOn(verdicts)], (error) =>
    [`Not checked. ${error.name === "NotSupportedError" ? `This browser lacks Ed25519. ${ELSEWHERE}` : error.message}`, []]);
  if (!isWanted()) return;
  progress.hidden = true;
  outcome.textContent = words;
  report.replaceChildren(...parts);
  outcome.focus();
  if (report.querySelector("[data-tex]")) import("../math.js").then((math) => math.render(report));
}

acceptFiles(check);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  check([new File([pasted.value], "the pasted text")]);
});
form.querySelector("button").disabled = false;
