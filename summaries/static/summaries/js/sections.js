// A heading's tick box also sets those beneath it.
import { ask, report } from "./ask.js";

const list = document.getElementById("sections");
const ticks = document.getElementById("ticks");
const boxesIn = (element) => [...element.querySelectorAll("[type=checkbox]")];

function update() {
  // Innermost first: a heading with no words of its own only reflects its subsections.
  for (const box of [...list.querySelectorAll("[data-words='0']")].reverse()) {
    const beneath = boxesIn(box.closest("li")).slice(1);
    box.checked = beneath.some((other) => other.checked);
    box.indeterminate = box.checked && beneath.some((other) => !other.checked);
  }
  if (ticks) ticks.value = boxesIn(list).map((box) => Number(box.checked)).join("");
  const words = boxesIn(list).reduce((sum, box) => sum + (box.checked ? Number(box.dataset.words) : 0), 0);
  document.getElementById("ticked-words").textContent = `${words.toLocaleString("en")} words ticked`;
}

function tick(element, checked) {
  for (const box of boxesIn(element)) box.checked = checked;
  update();
}

list.addEventListener("change", ({ target }) => tick(target.closest("li"), target.checked));
function start() {
  for (const button of document.querySelectorAll("[data-tick]")) {
    button.hidden = false;
    button.addEventListener("click", () => tick(list, button.dataset.tick === "all"));
  }
  window.addEventListener("pageshow", update);
}

// A very long list is sent only when it is asked for. Its ticks go in one field: Django limits their number.
const opener = document.getElementById("show-sections");
if (!opener) start();
opener?.addEventListener("click", async () => {
  try {
    list.innerHTML = await (await ask(opener.dataset.address, {}, "This document")).text();
  } catch ({ message }) {
    return report(document.getElementById("ticked-words"), message);
  }
  for (const box of boxesIn(list)) Object.assign(box, { name: "", checked: ticks.value[box.value] === "1" });
  start();
  update();
  list.querySelector("input").focus();
});
