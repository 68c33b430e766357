// Sending one form loads its page again. This carries over what was typed or chosen in the others, and in
// that one too if it was refused. A reload keeps them all, and so does a side trip to confirm something.
// The copy is for the next page only, whichever that is.

const KEY = "unsent";
const changed = new Set(); // of forms
const author = () => document.querySelector("[name=author]")?.value;
const isBox = ({ type }) => type === "checkbox" || type === "radio";
const isCarried = ({ name, type, dataset }) => name && ("carried" in dataset || !["hidden", "password", "file", "submit", "button"].includes(type));
// Not `form.action` or `form.id`, which a field of that name would hide.
const nameOf = (form) => form.getAttribute("id") ?? form.getAttribute("action") ?? "";
const fieldsOf = (form) => [...form.elements].filter(isCarried);
const keyOf = (field) => (isBox(field) ? `${field.name}=${field.value}` : field.name);
const property = (field) => (isBox(field) ? "checked" : "value");

let isCopied = false; // by sending a form, since the last change

function note({ form }) {
  if (!form) return;
  changed.add(form);
  isCopied = false;
}

document.addEventListener("input", ({ target }) => note(target));
document.addEventListener("click", ({ target }) => target.type === "button" && note(target)); // such as Untick all
addEventListener("pagehide", () => isCopied || carryOver());

export const hasUnsent = () => [...changed].some((form) => form.getAttribute("method") === "post");

export function carryOver(sent) {
  // The server gives a refused text back itself, so no document has to pass through the browser's storage.
  const needsCopy = (form) => form.isConnected && !(form === sent && form.querySelector("textarea"));
  const forms = [...changed].filter(needsCopy).map((form) => ({
    name: nameOf(form),
    wasSent: form === sent,
    values: Object.fromEntries(fieldsOf(form).map((field) => [keyOf(field), field[property(field)]])),
  }));
  isCopied = Boolean(sent);
  if (forms.length && author()) put({ page: location.pathname, author: author(), forms, needsReload: !sent });
}

function put(kept) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    // Storage is switched off or too small. The form must still be sent.
  }
}

function take() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY));
    sessionStorage.removeItem(KEY);
    return kept?.author === author() ? kept : null;
  } catch {
    return null;
  }
}

export function restore() {
  const kept = take();
  if (!kept) return;
  if (document.querySelector("[data-side-trip]")) {
    return put({ ...kept, needsReload: false, forms: kept.forms.map((form) => ({ ...form, wasSent: false })) });
  }
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (kept.page !== location.pathname || (kept.needsReload && !isReload)) return;
  const wasRefused = document.querySelector("[data-refusal], .problem[role=alert]:not([hidden])");
  for (const { name, wasSent, values } of kept.forms) {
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
