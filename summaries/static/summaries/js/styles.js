// Describes the chosen style, and suggests one from the document.
import { ask } from "./ask.js";

const suggestion = document.getElementById("suggestion");
const form = suggestion.closest("form");
const radios = [...form.querySelectorAll("[name=style]")];
const OPENING = 12_000;
const PLAIN = /\.(txt|md|vtt|srt|rst)$/i;

function update() {
  const chosen = radios.find(({ checked }) => checked);
  document.getElementById("style-description").textContent = chosen.dataset.description;
  const method = form.querySelector("[name=method]:checked");
  const clashes = "divided" in chosen.dataset && method && "plain" in method.dataset;
  for (const radio of radios) radio.setCustomValidity(clashes && radio === chosen ? "This style needs one of the first two methods." : "");
  const suited = radios.find(({ value }) => value === suggestion.dataset.style && value !== "summary");
  if (!suited || suited === chosen) return suggestion.replaceChildren();
  const button = Object.assign(document.createElement("button"), { type: "button", className: "button quiet" });
  button.textContent = `Use ${suited.parentNode.textContent}`;
  button.addEventListener("click", () => {
    suited.focus();
    suited.click();
  });
  suggestion.replaceChildren("Suggested for this document:", button);
}

let latest = 0;

/** Only the opening is sent. Other kinds of file get their suggestion once they have been read. */
async function suggest() {
  const [turn, [file]] = [++latest, form.elements.file.files];
  const text = file && PLAIN.test(file.name) ? await file.slice(0, OPENING).text() : form.elements.text.value.slice(0, OPENING);
  const body = new URLSearchParams({ text, name: file?.name ?? "" });
  const headers = { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
  const { style } = await ask(suggestion.dataset.address, { method: "POST", body, headers }).then((response) => response.json(), () => ({}));
  if (turn !== latest) return;
  suggestion.dataset.style = style ?? "";
  update();
}

let timer;
form.addEventListener("input", ({ target }) => {
  if (["style", "method"].includes(target.name)) update();
  if (!["text", "file"].includes(target.name)) return;
  clearTimeout(timer);
  timer = setTimeout(suggest, 400);
});
update();
