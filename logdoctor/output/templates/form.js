// Sending the form without leaving the page, so that nothing in it is lost if that fails.

const UNREACHABLE = "The server did not answer, or a file has changed since it was chosen. Nothing here is lost.";
let request = null; // the AbortController of the one under way

function complain(field, ...words) {
  const place = byId(`${field}-problem`) ?? byId("file-problem");
  place.replaceChildren(...words);
  place.closest("details")?.setAttribute("open", "");
  byId(field)?.focus({ preventScroll: true });
  place.scrollIntoView({ block: "nearest" });
}

// While the page is inert, nothing can be typed that the answer would replace, and nothing can be
// copied that is about to be masked.
function setBusy(isBusy) {
  document.querySelector("main").inert = isBusy;
  byId("progress").hidden = !isBusy;
}

// `accept` takes a good response. A refusal is shown beside its field, and other trouble at `place`.
async function post(body, place, accept) {
  request?.abort();
  const own = (request = new AbortController());
  for (const problem of document.querySelectorAll(".problem")) problem.replaceChildren();
  setBusy(true);
  let complaint = null;
  try {
    const response = await fetch("/", { method: "POST", body, signal: own.signal, cache: "no-store" });
    if (response.ok) await accept(response, own.signal);
    else complaint = await refusalIn(response, place);
  } catch {
    if (!own.signal.aborted) complaint = [place, UNREACHABLE];
  }
  if (request !== own) return;
  setBusy(false);
  if (byId("result")) byId("redact").checked = byId("redact").defaultChecked; // as the result is
  if (complaint) complain(...complaint);
}

async function refusalIn(response, place) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const problem = page.querySelector("[data-field]");
  if (problem) return [problem.dataset.field, ...problem.childNodes];
  return [place, `The server answered ${response.status}. Nothing here is lost.`];
}

function diagnose({ replace = false } = {}) {
  const body = new FormData(byId("job"));
  for (const box of byId("job").querySelectorAll(":checked")) {
    if (kept.has(box)) body.append(...kept.get(box));
  }
  addChosenFiles(body);
  body.append("scripted", "on");
  return post(body, replace ? "tools" : "file", async (response, signal) => {
    const html = await response.text();
    const page = await packed(html);
    signal.throwIfAborted();
    advance(html, page, { replace });
    if (!replace) scrollTo(0, 0);
    byId(replace ? "redact" : "result").focus({ preventScroll: true });
  });
}

// Of the result that is shown, whatever has been typed or unticked since.
function download() {
  const body = new FormData();
  for (const field of byId("job").elements) {
    if (kept.has(field)) body.append(...kept.get(field));
    else if (field.type === "textarea" || field.defaultChecked) body.append(field.name, field.defaultValue);
  }
  body.append("shell", byId("shell").value);
  body.append("download", "html");
  return post(body, "tools", async (response) => {
    const link = document.createElement("a");
    link.download = response.headers.get("Content-Disposition").split('"')[1];
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000); // the browser may first ask where
  });
}

on("submit", "#job", (_form, event) => {
  event.preventDefault();
  if (event.submitter?.id === "download") download();
  else diagnose();
});
on("change", "#result #redact", () => diagnose({ replace: true }));
on("keydown", "textarea", (_box, event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) diagnose();
});
on("click", "#cancel", () => request.abort());
addEventListener("popstate", () => request?.abort());

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", async (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  request?.abort(); // its answer would not list these files
  try {
    await listDropped(event.dataTransfer);
  } catch {
    return complain("file", "Some of that could not be read. What could is listed above.");
  }
  diagnose();
});
