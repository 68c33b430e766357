// Shows the chosen file, and refuses before a long upload what the server would refuse after it.

const { file: input, text } = document.getElementById("upload").elements;
const name = document.getElementById("file-name");
const remove = document.getElementById("remove-file");
const invitation = name.textContent;
const maxBytes = Number(input.dataset.maxBytes);
const overLimit = `is larger than the limit of ${maxBytes / 2 ** 20} MB.`;

function fileProblem(file) {
  if (file.size > maxBytes) return `“${file.name}” ${overLimit}`;
  if (text.value.trim()) return "There is both pasted text and a file. Clear the text or remove the file.";
  return "";
}

function update() {
  const [file] = input.files;
  name.textContent = file?.name ?? invitation;
  remove.hidden = !file;
  input.parentElement.classList.toggle("filled", Boolean(file));
  input.setCustomValidity(file ? fileProblem(file) : "");
  text.setCustomValidity(new Blob([text.value]).size > maxBytes ? `The pasted text ${overLimit}` : "");
}

input.addEventListener("change", update);
text.addEventListener("input", update);
window.addEventListener("pageshow", update);
remove.addEventListener("click", () => {
  input.value = "";
  update();
  input.focus();
});
