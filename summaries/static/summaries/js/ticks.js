// Ticking a whole page of a list, and saying how many are ticked.

const all = document.getElementById("tick-all");
const boxes = () => [...document.querySelectorAll("input[form=bulk]")];

function show() {
  const count = boxes().filter((box) => box.checked).length;
  all.checked = count > 0 && count === boxes().length;
  all.indeterminate = count > 0 && !all.checked;
  const status = document.getElementById("ticked");
  const words = count ? `${count} ticked` : "";
  if (status.textContent !== words) status.textContent = words; // or each poll would be read aloud
  for (const button of all.form.querySelectorAll("button")) {
    button.disabled = button.dataset.ticks ? count !== Number(button.dataset.ticks) : !count;
  }
}

if (all) {
  all.parentElement.hidden = false;
  all.addEventListener("change", () => boxes().forEach((box) => (box.checked = all.checked)));
  document.addEventListener("change", show);
  document.addEventListener("htmx:afterSwap", show);
  addEventListener("pageshow", show);
  show();
}
