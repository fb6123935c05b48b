// The "Verify in your browser" button, and the page that verifies a dropped file.

import { checkDocument, importKey } from "./checks.js";
import { clean, toUnicode } from "./tex.js";

const CAVEAT = "This script and its keys come from this mirror, so they cannot vouch for the mirror itself. To be sure, check the file elsewhere.";
const element = (name, properties) => Object.assign(document.createElement(name), properties);
let latest = 0;

async function download(url) {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url} gave HTTP ${response.status}`);
  return response;
}

async function trustedKeys() {
  const { trusted_keys: entries } = await (await download(new URL("../verify/keys.json", import.meta.url))).json();
  return Promise.all(entries.map((entry) => importKey(entry.key_id, entry.public_key_b64, true)));
}

function draw(target, tone, headline, detail, checks = []) {
  const lead = element("p");
  lead.append(element("b", { textContent: headline }), " ", detail);
  const list = element("ul", { className: "checks" });
  for (const { result, label, detail: digest } of checks) {
    const item = element("li", { className: result, textContent: result === "passed" ? `${label}: passed` : label });
    if (digest) item.append(element("code", { textContent: digest }));
    list.append(item);
  }
  target.className = `report ${tone}`;
  target.replaceChildren(lead, ...(checks.length ? [list] : []), ...(tone === "good" ? [element("p", { className: "note", textContent: CAVEAT })] : []));
}

/** `compare` may add checks of its own to a document that holds, and set its rejection. */
async function verify(target, readBytes, compare) {
  // A slow check of an earlier file must not pass for the verdict on the latest.
  const turn = ++latest;
  const show = (...report) => turn === latest && draw(target, ...report);
  const elsewhere = "Use a current browser, or the verify command of pith-mirror.";
  if (!globalThis.crypto?.subtle) return show("unknown", "Not checked.", `Browsers check signatures only on HTTPS pages. ${elsewhere}`);
  show("unknown", "Checking…", "");
  try {
    const outcome = await checkDocument(new Uint8Array(await readBytes()), await trustedKeys());
    if (!outcome.rejection) compare?.(outcome);
    if (outcome.rejection) return show("bad", "Verification failed.", outcome.rejection, outcome.checks);
    const warned = outcome.checks.some(({ result }) => result === "warning");
    const subject = [outcome.number, toUnicode(outcome.title)].filter(Boolean).join(": ");
    const limit = outcome.isBundle ? "" : " This is a record, so its authors and abstract are unsigned.";
    show("good", warned ? "The signatures hold, with warnings." : "The signatures hold.", `${subject}.${limit}`, outcome.checks);
  } catch (error) {
    show("unknown", "Not checked.", error.name === "NotSupportedError" ? `This browser lacks Ed25519. ${elsewhere}` : `${error.message}.`);
  }
}

function shownTitle() {
  return [...document.querySelector("h1").childNodes].map((node) => node.dataset?.source ?? node.textContent).join("");
}

function compareWithPage(outcome) {
  const address = /\/pith\/([A-Z2-7]{26})\b/.exec(location.pathname)?.[1] ?? "";
  if (document.getElementById("number").textContent !== outcome.number || !outcome.number.endsWith(address)) {
    outcome.rejection = `The file is the document of ${outcome.number}, and not of this page.`;
  } else if (!outcome.title.trim()) {
    outcome.checks.push({ result: "warning", label: "No signature covers the title on this page" });
  } else if (clean(shownTitle()) !== clean(toUnicode(outcome.title))) {
    outcome.rejection = `The title on this page is not the signed one, which is “${toUnicode(outcome.title)}”.`;
  } else {
    outcome.checks.push({ result: "passed", label: "This page shows the signed number and title" });
  }
}

export function verifyPage(url, target) {
  return verify(target, async () => (await download(url)).arrayBuffer(), compareWithPage);
}

export function acceptFiles() {
  const input = document.getElementById("file");
  const zone = input.closest(".drop");
  // One byte over the limit is enough to refuse a file, however large it is.
  const check = ([file]) => file && verify(document.getElementById("report"), () => file.slice(0, 2 ** 24 + 1).arrayBuffer());
  input.addEventListener("change", () => check(input.files));
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") check((input.files = event.dataTransfer.files));
    });
  }
  check(input.files);
}
