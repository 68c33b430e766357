// Choosing a method with a length of its own empties the length, unless the user has set one.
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
