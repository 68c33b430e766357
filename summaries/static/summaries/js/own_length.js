// Clears the length field when the chosen method has its own default, unless the user has typed a length.
const { form, dataset } = document.querySelector(".methods");
const { words } = form.elements;
const usual = dataset.usualLength;
let isGiven = words.value !== "" && words.value !== usual;

function ownLength() {
  return form.querySelector("[name=method]:checked")?.dataset.ownLength ?? "";
}

function describe() {
  words.placeholder = ownLength();
  words.required = !ownLength();
}

form.addEventListener("input", ({ target }) => {
  if (target === words) isGiven = words.value !== "";
  if (target.name !== "method") return;
  if (!isGiven) words.value = ownLength() ? "" : usual;
  describe();
});
describe();
