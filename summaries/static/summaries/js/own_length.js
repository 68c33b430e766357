// Sets the length field to the default of the chosen style or method, unless the user has typed a length.
const { form, dataset } = document.querySelector("[data-usual-length]");
const { words } = form.elements;
const chosen = (name) => form.querySelector(`[name=${name}]:checked, [name=${name}] :checked`)?.dataset ?? {};
const usual = () => String(Math.max(dataset.usualLength, chosen("style").words ?? 0));
const ownLength = () => chosen("method").ownLength ?? "";
let isGiven = words.value !== "" && words.value !== usual();

function describe() {
  words.placeholder = ownLength();
  words.required = !ownLength();
}

form.addEventListener("input", ({ target }) => {
  if (target === words) isGiven = words.value !== "";
  if (!["method", "style"].includes(target.name)) return;
  if (!isGiven) words.value = ownLength() ? "" : usual();
  describe();
});
describe();
