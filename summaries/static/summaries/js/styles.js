// Describes the chosen style, suggests one from the document, and follows what is done to styles in another tab.
import { ask } from "./ask.js";

const suggestion = document.getElementById("suggestion");
const form = suggestion.closest("form");
const choices = document.getElementById("style-choices");
const OPENING = 12_000;
const PLAIN = /\.(txt|md|vtt|srt|rst)$/i;

function update() {
  const radios = [...choices.querySelectorAll("input")];
  const chosen = radios.find(({ checked }) => checked);
  document.getElementById("style-description").textContent = chosen?.dataset.description ?? "";
  if (chosen) document.getElementById("lost-style")?.remove();
  const method = form.querySelector("[name=method]:checked");
  const clashes = chosen && "divided" in chosen.dataset && method && "plain" in method.dataset;
  for (const radio of radios) radio.setCustomValidity(clashes && radio === chosen ? "This style needs the method Written summary or Key sentences." : "");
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

const keyOf = (radio) => radio.dataset.id ?? radio.value;
const described = (list) => String([...list.querySelectorAll("label")].map((label) => label.outerHTML.replace(' checked=""', "")));

async function listAgain() {
  const fresh = document.createElement("div");
  fresh.innerHTML = await ask(choices.dataset.address).then((response) => response.text(), () => "");
  // Replacing an unchanged list could swallow the click that brought the focus back.
  if (!described(fresh) || described(fresh) === described(choices)) return;
  const before = choices.querySelector(":checked");
  const hadFocus = choices.contains(document.activeElement);
  choices.replaceChildren(...fresh.children);
  const radios = [...choices.querySelectorAll("input")];
  for (const radio of radios) radio.checked = Boolean(before) && keyOf(radio) === keyOf(before);
  const chosen = choices.querySelector(":checked");
  if (before && !chosen) {
    const textContent = `The style “${before.value}” has been deleted. Choose a style.`;
    choices.after(Object.assign(document.createElement("p"), { id: "lost-style", className: "notice warning", role: "status", textContent }));
  }
  if (hadFocus) (chosen ?? radios[0]).focus();
  update();
}

addEventListener("focus", listAgain);
document.addEventListener("visibilitychange", () => document.hidden || listAgain());

let timer;
form.addEventListener("input", ({ target }) => {
  if (["style", "method"].includes(target.name)) update();
  if (!["text", "file"].includes(target.name)) return;
  clearTimeout(timer);
  timer = setTimeout(suggest, 400);
});
update();
