"use strict";
// Conveniences only: the page works without any of this.

const all = (selector) => document.querySelectorAll(selector);

for (const element of all(".scripted")) element.hidden = false;

async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    // Over plain HTTP, only localhost has the clipboard API.
    source.closest("details")?.setAttribute("open", "");
    getSelection().selectAllChildren(source);
    return document.execCommand("copy");
  }
}

for (const button of all("[data-copy]")) {
  const label = button.textContent;
  const source = document.getElementById(button.dataset.copy) ?? button.previousElementSibling;
  button.addEventListener("click", async () => {
    button.textContent = (await copy(source)) ? "Copied" : "Press Ctrl+C";
    document.getElementById("status").textContent = button.textContent;
    setTimeout(() => (button.textContent = label), 1500);
  });
}

document.getElementById("shown-shell")?.addEventListener("change", ({ target }) => {
  for (const block of all("[data-shell]")) block.hidden = block.dataset.shell !== target.value;
  for (const select of all("select")) select.value = target.value;
});

const form = document.querySelector("form");
if (form) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    form.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => form.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.getElementById("file").files = event.dataTransfer.files;
    form.requestSubmit();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
}
