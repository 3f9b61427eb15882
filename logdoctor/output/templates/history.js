// Back, Forward and Reload. Each entry of the tab's history holds its whole page, so no request is
// repeated, and a log goes when its tab does.

const LARGEST_PLAIN_PAGE = 500_000; // characters; the browser copies an entry's state often
const DRAFT_FIELDS = ["log", "gpu", "answer", "shell"];

const oversized = new Map(); // pages that the history refused, by id; these outlive no reload
const kept = new WeakMap(); // the field and the packed data behind each checkbox of what was sent
let entry = history.state;

const newId = () => `${Date.now()}-${Math.random()}`;
const piped = (data, stream) => new Response(new Blob([data]).stream().pipeThrough(stream));

function record(method, address) {
  try {
    history[method](entry, "", address);
  } catch {
    oversized.set(entry.id, entry.page);
    entry = { id: entry.id };
    history[method](entry, "", address);
  }
}

function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  // Saving the page saves its document, so the job as it was sent must not be in there.
  for (const box of page.querySelectorAll("[name^=kept]")) {
    kept.set(box, [box.name, box.value]);
    box.removeAttribute("name");
    box.removeAttribute("value");
  }
  document.querySelector("main").replaceWith(page.querySelector("main"));
}

async function packed(html) {
  if (html.length <= LARGEST_PLAIN_PAGE) return html;
  return piped(html, new CompressionStream("gzip")).arrayBuffer();
}

// `page` is the same HTML, packed.
function advance(html, page, { replace }) {
  // A result's own inputs belong with it, and what was typed over them has now been sent.
  if (byId("result")) saveDraft(["shell"]);
  entry = { id: newId(), page };
  record(replace ? "replaceState" : "pushState", "/?result");
  show(html);
}

async function restore() {
  const wanted = entry;
  const page = wanted.page ?? oversized.get(wanted.id);
  if (!page) return;
  const html = typeof page === "string" ? page : await piped(page, new DecompressionStream("gzip")).text();
  if (wanted.id !== entry.id) return;
  show(html);
  loadDraft();
}

// What was typed or chosen on a page since it was shown.
function saveDraft(ids = DRAFT_FIELDS) {
  const changed = ids.map(byId).filter((field) => field && field.value !== field.defaultValue);
  try {
    sessionStorage.setItem(entry.id, JSON.stringify(changed.map(({ id, value }) => [id, value])));
  } catch {
    // Storage is full or forbidden. What was sent is in the history all the same.
  }
}

function loadDraft() {
  for (const [id, value] of JSON.parse(sessionStorage.getItem(entry.id) ?? "[]")) {
    byId(id).value = value;
    if (value) byId(id).closest("details")?.setAttribute("open", "");
  }
}

on("change", "textarea, select", () => saveDraft());
addEventListener("pagehide", () => saveDraft());

addEventListener("popstate", ({ state }) => {
  if (!state) return record("replaceState"); // a link within the page made this entry
  if (state.id === entry.id) return;
  saveDraft();
  entry = state;
  restore();
});

addEventListener("beforeunload", (event) => oversized.has(entry.id) && event.preventDefault());

if (entry?.page) {
  restore();
} else {
  entry = { id: newId(), page: document.querySelector("main").outerHTML };
  record("replaceState");
}
