// Shows the chosen files, and refuses before a long upload what the server would refuse after it.
import { sendEach } from "./batch.js";

const form = document.getElementById("upload");
const { file: input, text, title, kept: keptId, kept_name: keptName } = form.elements;
const name = document.getElementById("file-name");
const remove = document.getElementById("remove-file");
const { invitation } = name.dataset;
const maxBytes = Number(input.dataset.maxBytes);
const overLimit = `is larger than the limit of ${maxBytes / 2 ** 20} MB.`;

function fileProblem(file) {
  if (input.files.length === 1 && file.size > maxBytes) return `“${file.name}” ${overLimit}`;
  if (text.value.trim()) return "There is both a file and something pasted. Clear the box or remove the file.";
  return "";
}

function update() {
  const [file] = input.files;
  // A file that was sent earlier gives way to anything else.
  const kept = text.value.trim() ? "" : keptName.value;
  const many = input.files.length > 1;
  name.textContent = many ? `${input.files.length} files` : file?.name || kept || invitation;
  remove.textContent = many ? "Remove files" : "Remove file";
  title.disabled = many; // each keeps its own
  remove.hidden = !(file || kept);
  input.parentElement.classList.toggle("filled", !remove.hidden);
  input.setCustomValidity(file ? fileProblem(file) : "");
  text.setCustomValidity(new Blob([text.value]).size > maxBytes ? `The pasted text ${overLimit}` : "");
}

input.addEventListener("change", update);
for (const field of [text, keptName]) field.addEventListener("input", update);
window.addEventListener("pageshow", update);
remove.addEventListener("click", () => {
  input.value = keptId.value = keptName.value = "";
  input.dispatchEvent(new Event("input", { bubbles: true }));
  update();
  input.focus();
});

form.addEventListener("submit", (event) => {
  if (input.files.length < 2) return;
  event.preventDefault();
  sendEach(form, event.submitter, maxBytes);
});

// Files may be dropped anywhere: a near miss would otherwise make the browser leave the page.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    input.parentElement.classList.toggle("over", type === "dragover");
    if (type !== "drop" || form.hidden) return;
    const all = new DataTransfer();
    for (const file of [...input.files, ...event.dataTransfer.files]) all.items.add(file);
    input.files = all.files;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    update();
  });
}
