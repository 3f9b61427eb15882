// Submit the form without leaving the page, so that a failed request loses no input.

const NETWORK_ERROR = "The server did not answer, or a file has changed since it was chosen. Nothing here is lost.";
let request = null; // the AbortController of the latest request

function showError(field, ...content) {
  const element = byId(`${field}-problem`) ?? byId("file-problem");
  element.replaceChildren(...content);
  element.closest("details")?.setAttribute("open", "");
  byId(field)?.focus({ preventScroll: true });
  element.scrollIntoView({ block: "nearest" });
}

// An inert page stops the user from typing text that the response would replace, and from copying
// text that is about to be masked.
function setBusy(isBusy) {
  document.querySelector("main").inert = isBusy;
  byId("progress").hidden = !isBusy;
}

// A server error that names a field is shown beside it. Any other is shown beside `defaultField`.
async function post(body, defaultField, onSuccess) {
  request?.abort();
  const controller = (request = new AbortController());
  for (const problem of document.querySelectorAll(".problem")) problem.replaceChildren();
  setBusy(true);
  let error = null;
  try {
    const response = await fetch("/", { method: "POST", body, signal: controller.signal, cache: "no-store" });
    if (response.ok) await onSuccess(response, controller.signal);
    else error = await readError(response, defaultField);
  } catch {
    if (!controller.signal.aborted) error = [defaultField, NETWORK_ERROR];
  }
  if (request !== controller) return;
  setBusy(false);
  if (byId("result")) byId("redact").checked = byId("redact").defaultChecked; // match the result
  if (error) showError(...error);
}

async function readError(response, defaultField) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const problem = page.querySelector("[data-field]");
  if (problem) return [problem.dataset.field, ...problem.childNodes];
  return [defaultField, `The server answered ${response.status}. Nothing here is lost.`];
}

function diagnose({ replace = false } = {}) {
  const body = new FormData(byId("job"));
  for (const box of byId("job").querySelectorAll(":checked")) {
    if (keptValues.has(box)) body.append(...keptValues.get(box));
  }
  addChosenFiles(body);
  body.append("scripted", "on");
  return post(body, replace ? "tools" : "file", async (response, signal) => {
    const html = await response.text();
    const page = await packPage(html);
    signal.throwIfAborted();
    showResult(html, page, { replace });
    if (!replace) scrollTo(0, 0);
    byId(replace ? "redact" : "result").focus({ preventScroll: true });
  });
}

// Download the result that is shown, ignoring any later edits to the form.
function download() {
  const body = new FormData();
  for (const field of byId("job").elements) {
    if (keptValues.has(field)) body.append(...keptValues.get(field));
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
  request?.abort(); // its response would not list these files
  try {
    await listDropped(event.dataTransfer);
  } catch {
    return showError("file", "Some of that could not be read. What could is listed above.");
  }
  diagnose();
});
