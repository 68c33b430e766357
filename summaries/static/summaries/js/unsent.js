// Sending one form loads its page again. This carries over what was typed or chosen in the others, and in
// that one too if it was refused. The copy is for the next page only, whichever that is.

const KEY = "unsent";
const changed = new Set(); // of forms
const isLoggedIn = () => document.querySelector("[name=author]");
const isBox = ({ type }) => type === "checkbox" || type === "radio";
const isCarried = ({ name, type, dataset }) => name && ("carried" in dataset || !["hidden", "password", "file", "submit", "button"].includes(type));
// Not `form.action` or `form.id`, which a field of that name would hide.
const nameOf = (form) => form.getAttribute("id") ?? form.getAttribute("action") ?? "";
const fieldsOf = (form) => [...form.elements].filter(isCarried);
const keyOf = (field) => (isBox(field) ? `${field.name}=${field.value}` : field.name);
const property = (field) => (isBox(field) ? "checked" : "value");

const note = ({ form }) => form && changed.add(form);
document.addEventListener("input", ({ target }) => note(target));
document.addEventListener("click", ({ target }) => target.type === "button" && note(target)); // such as Untick all

export const hasUnsent = () => [...changed].some((form) => form.getAttribute("method") === "post");

export function carryOver(sent) {
  // The server gives a refused text back itself, so no document has to pass through the browser's storage.
  const needsCopy = (form) => form.isConnected && !(form === sent && form.querySelector("textarea"));
  const forms = [...changed].filter(needsCopy).map((form) => ({
    name: nameOf(form),
    wasSent: form === sent,
    values: Object.fromEntries(fieldsOf(form).map((field) => [keyOf(field), field[property(field)]])),
  }));
  try {
    if (forms.length && isLoggedIn()) sessionStorage.setItem(KEY, JSON.stringify({ page: location.pathname, forms }));
  } catch {
    // Storage is switched off or too small. The form must still be sent.
  }
}

function take() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY));
    sessionStorage.removeItem(KEY);
    return kept?.page === location.pathname && isLoggedIn() ? kept.forms : [];
  } catch {
    return [];
  }
}

export function restore() {
  const wasRefused = document.querySelector("[data-refusal], .problem[role=alert]:not([hidden])");
  for (const { name, wasSent, values } of take()) {
    const form = [...document.forms].find((one) => nameOf(one) === name);
    if (!form || (wasSent && !wasRefused)) continue;
    // The page's own scripts follow each field, and may set a later one, so all are set twice.
    for (const field of [...fieldsOf(form), ...fieldsOf(form)]) {
      const value = values[keyOf(field)];
      if (value === undefined || value === field[property(field)] || (field.type === "radio" && !value)) continue;
      field[property(field)] = value;
      field.dispatchEvent(new Event("input", { bubbles: true }));
      field.closest("details")?.setAttribute("open", "");
    }
  }
}
