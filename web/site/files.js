// Files that the player picks, drops and downloads.

const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });
// Safari on a phone tells of no change in a picker that is not in the page.
document.body.append(picker);

/** Whether the picker has been opened for the latest gesture, before the game asked. */
let isOpenedEarly = false;

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => (isOpenedEarly = false), { capture: true });
}

function openPicker() {
  picker.value = "";
  picker.click();
}

/** Call this within a gesture that will make the game call `pickFile`. */
export function pickFileEarly() {
  openPicker();
  isOpenedEarly = true;
}

export function pickFile() {
  if (!isOpenedEarly) openPicker();
  isOpenedEarly = false;
}

/**
 * Passes on each file that is picked or dropped, without its bytes if it cannot be read.
 * @param {number} maxBytes
 * @param {(name: string, bytes?: Uint8Array) => void} listener
 */
export function onFile(maxBytes, listener) {
  /** @param {File | undefined} file */
  const read = (file) =>
    file
      ?.slice(0, maxBytes)
      .arrayBuffer()
      .then(
        (buffer) => listener(file.name, new Uint8Array(buffer)),
        () => listener(file.name),
      );
  picker.addEventListener("change", () => read(picker.files?.[0]));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    read(event.dataTransfer?.files[0]);
  });
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
