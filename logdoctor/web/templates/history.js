// Support Back, Forward and Reload. Each history entry holds its whole page, so no request is
// repeated, and closing the tab deletes the log.

const MAX_UNCOMPRESSED_PAGE_CHARS = 500_000; // the browser copies an entry's state often
const DRAFT_FIELDS = ["log", "gpu", "answer", "shell"];

const oversized = new Map(); // pages too large for the history, by id; a reload loses them
const keptValues = new WeakMap(); // maps each kept file's checkbox to its field name and value
let entry = history.state;

const newId = () => `${Date.now()}-${Math.random()}`;
const transform = (data, stream) => new Response(new Blob([data]).stream().pipeThrough(stream));

function saveEntry(method, url) {
  try {
    history[method](entry, "", url);
  } catch {
    oversized.set(entry.id, entry.page);
    entry = { id: entry.id };
    history[method](entry, "", url);
  }
}

function showPage(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  // Move kept files out of the document, so that saving a masked page does not save the originals.
  for (const box of page.querySelectorAll("[name^=kept]")) {
    keptValues.set(box, [box.name, box.value]);
    box.removeAttribute("name");
    box.removeAttribute("value");
  }
  document.querySelector("main").replaceWith(page.querySelector("main"));
}

async function packPage(html) {
  if (html.length <= MAX_UNCOMPRESSED_PAGE_CHARS) return html;
  return transform(html, new CompressionStream("gzip")).arrayBuffer();
}

// `page` is `html` as packPage returned it.
function showResult(html, page, { replace }) {
  // The previous result keeps the input that produced it, since later edits have now been sent.
  if (byId("result")) saveDraft(["shell"]);
  entry = { id: newId(), page };
  saveEntry(replace ? "replaceState" : "pushState", "/?result");
  showPage(html);
}

async function restore() {
  const wanted = entry;
  const page = wanted.page ?? oversized.get(wanted.id);
  if (!page) return;
  const html = typeof page === "string" ? page : await transform(page, new DecompressionStream("gzip")).text();
  if (wanted.id !== entry.id) return;
  showPage(html);
  loadDraft();
}

// Save what the user has typed or selected since the page was shown.
function saveDraft(ids = DRAFT_FIELDS) {
  const changed = ids.map(byId).filter((field) => field && field.value !== field.defaultValue);
  try {
    sessionStorage.setItem(entry.id, JSON.stringify(changed.map(({ id, value }) => [id, value])));
  } catch {
    // Storage is full or blocked. The submitted input is still in the history.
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
  if (!state) return saveEntry("replaceState"); // a link within the page made this entry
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
  saveEntry("replaceState");
}
