// List chosen and dropped files in the form until they are sent.

const HEAD_BYTES = 4096; // enough for the server to tell text from binary
const chosenFiles = new WeakMap(); // maps each checkbox to its file and path

function formatSize(bytes) {
  if (bytes >= 2 ** 20) return `${Math.round(bytes / 2 ** 20)} MiB`;
  return bytes >= 2 ** 10 ? `${Math.round(bytes / 2 ** 10)} KiB` : `${bytes} bytes`;
}

function listFile(file, path = file.webkitRelativePath || file.name) {
  const chip = byId("chip").content.cloneNode(true);
  chip.querySelector("span").textContent = path;
  chip.querySelector("small").textContent = formatSize(file.size);
  chosenFiles.set(chip.querySelector("input"), { file, path });
  byId("files").append(chip);
}

function addChosenFiles(body) {
  const maxBytes = Number(byId("job").dataset.maxBytes);
  for (const box of byId("files").querySelectorAll(":checked")) {
    if (!chosenFiles.has(box)) continue;
    const { file, path } = chosenFiles.get(box);
    // The start of an oversized file is enough for the server to skip a checkpoint or reject a log.
    if (file.size > maxBytes) body.append("start_of_file", file.slice(0, HEAD_BYTES), path);
    else body.append("file", file, path);
  }
}

async function listFolder(folder) {
  const reader = folder.createReader();
  const nextBatch = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) {
    for (const item of batch) {
      // Send only a hidden file's name, so that the report can say that it was skipped.
      if (item.name.startsWith(".")) listFile(new File([], item.name), item.fullPath.slice(1));
      else if (item.isDirectory) await listFolder(item);
      else listFile(await new Promise((resolve, reject) => item.file(resolve, reject)), item.fullPath.slice(1));
    }
  }
}

async function listDropped(transfer) {
  // The items are gone after the first `await`.
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  for (const [item, file] of items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()])) {
    if (item?.isDirectory) await listFolder(item);
    else listFile(file);
  }
}

on("change", "[type=file]", (input) => {
  for (const file of input.files) listFile(file);
  input.value = "";
});
