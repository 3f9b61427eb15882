// Files that are chosen or dropped are listed in the form until they have been sent.

const HEAD = 4096; // bytes by which the server tells text from binary
const chosen = new WeakMap(); // the file and path behind each checkbox

function sizeOf(bytes) {
  if (bytes >= 2 ** 20) return `${Math.round(bytes / 2 ** 20)} MiB`;
  return bytes >= 2 ** 10 ? `${Math.round(bytes / 2 ** 10)} KiB` : `${bytes} bytes`;
}

function list(file, path = file.webkitRelativePath || file.name) {
  const chip = byId("chip").content.cloneNode(true);
  chip.querySelector("span").textContent = path;
  chip.querySelector("small").textContent = sizeOf(file.size);
  chosen.set(chip.querySelector("input"), { file, path });
  byId("files").append(chip);
}

function addChosenFiles(body) {
  const largest = Number(byId("job").dataset.largest);
  for (const box of byId("files").querySelectorAll(":checked")) {
    if (!chosen.has(box)) continue;
    const { file, path } = chosen.get(box);
    // By its start, the server passes a folder's checkpoint by and refuses a log that is too large.
    if (file.size > largest) body.append("start_of_file", file.slice(0, HEAD), path);
    else body.append("file", file, path);
  }
}

async function listFolder(folder) {
  const reader = folder.createReader();
  const nextBatch = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) {
    for (const item of batch) {
      // Of a hidden one, the server gets only the name, to say that it was not read.
      if (item.name.startsWith(".")) list(new File([], item.name), item.fullPath.slice(1));
      else if (item.isDirectory) await listFolder(item);
      else list(await new Promise((resolve, reject) => item.file(resolve, reject)), item.fullPath.slice(1));
    }
  }
}

async function listDropped(transfer) {
  // The items are gone after the first `await`.
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  for (const [item, file] of items.map((each) => [each.webkitGetAsEntry(), each.getAsFile()])) {
    if (item?.isDirectory) await listFolder(item);
    else list(file);
  }
}

on("change", "[type=file]", (input) => {
  for (const file of input.files) list(file);
  input.value = "";
});
