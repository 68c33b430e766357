// Keeps what is typed or chosen in a page's forms until it is sent, so that it outlasts a reload, another form
// and an ended login. It stays in the tab, until its author opens another page or anybody logs out.

const KEY = "draft";
const OPEN = "drafts-of"; // shared by all tabs. Logging out removes it, which voids the drafts of closed ones too
const { author } = document.body.dataset;
const changed = new Set(); // of forms
const extras = new Map(); // by name: state that is in no field, with its `read` and `write`. Null is no draft
const isBox = ({ type }) => type === "checkbox" || type === "radio";
const isKept = ({ name, type, dataset }) => name && ("carried" in dataset || !["hidden", "password", "file", "submit", "button"].includes(type));
// Not `form.action` or `form.id`, which a field of that name would hide.
const nameOf = (form) => form.getAttribute("id") ?? form.getAttribute("action") ?? "";
const fieldsOf = (form) => [...form.elements].filter(isKept);
const keyOf = (field) => (isBox(field) ? `${field.name}=${field.value}` : field.name);
const property = (field) => (isBox(field) ? "checked" : "value");
const valuesOf = (form) => Object.fromEntries(fieldsOf(form).map((field) => [keyOf(field), field[property(field)]]));

let sent; // the form that is on its way, unless something has changed since

/** Storage may be switched off or full. The page must work without it. */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const stored = () => attempt(() => JSON.parse(sessionStorage.getItem(KEY)));
const drop = () => attempt(() => sessionStorage.removeItem(KEY));
const store = (draft) => Boolean(attempt(() => (sessionStorage.setItem(KEY, JSON.stringify(draft)), true)));
const opening = () => attempt(() => localStorage.getItem(OPEN));

// A page from before a log-out, or before another person's login, must not store its text again.
if (author && !opening()?.startsWith(author)) attempt(() => localStorage.setItem(OPEN, `${author} ${Date.now()}`));
let opened = opening();

function note({ form }) {
  if (!form) return;
  changed.add(form);
  sent = undefined;
}

export const hasDraft = () => [...changed].some((form) => form.getAttribute("method") === "post");
export const noteChanged = (form) => changed.add(form);
export const noteSent = (form) => (sent = form);
export const keepWithDraft = (name, read, write) => extras.set(name, { read, write });

/** Says whether all that is unsent is now kept. */
export function saveDraft() {
  if (!author) return true;
  // The server gives a refused text back itself, so a document that was sent need not be stored.
  const forms = [...changed].filter((form) => form.isConnected && !(form === sent && form.querySelector("textarea")));
  const states = [...extras].map(([name, { read }]) => [name, read()]).filter(([, state]) => state);
  drop();
  if (!forms.length && !states.length) return true;
  return Boolean(opened) && opened === opening() && store({
    opened,
    page: location.pathname,
    forms: forms.map((form) => ({ name: nameOf(form), wasSent: form === sent, values: valuesOf(form) })),
    states,
    awaitsReload: !sent,
  });
}

export function forgetDrafts() {
  attempt(() => localStorage.removeItem(OPEN));
  drop();
}

function clearIfLoggedOut() {
  const now = opening();
  if (opened === now) return;
  const wasCleared = opened === null;
  opened = author && now?.startsWith(author) ? now : null;
  if (wasCleared && opened) return; // its author is back, and what is here was typed after the log-out
  for (const form of changed) HTMLFormElement.prototype.reset.call(form);
  changed.clear();
  for (const { read, write } of extras.values()) if (read()) write(null);
  drop();
}

export function unfold(element) {
  for (let fold = element; (fold = fold.parentElement?.closest("details")); ) fold.open = true;
}

function fill(form, values) {
  // The page's own scripts follow each field, and may set a later one, so all are set twice.
  for (const field of [...fieldsOf(form), ...fieldsOf(form)]) {
    const value = values[keyOf(field)];
    if (value === undefined || value === field[property(field)] || (field.type === "radio" && !value)) continue;
    field[property(field)] = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    unfold(field);
    field.closest("[popover]:not(:popover-open)")?.showPopover();
  }
}

/** Says whether the draft had waited for a login. */
function restore() {
  const draft = stored();
  if (!draft) return false;
  if (draft.opened !== opened) return drop();
  if (!author || document.querySelector("[data-side-trip]")) {
    const forms = draft.forms.map((form) => ({ ...form, wasSent: false }));
    store({ ...draft, forms, awaitsReload: false, awaitedLogin: !author || draft.awaitedLogin });
    return false;
  }
  if (draft.page !== location.pathname && draft.awaitedLogin) return false; // it waits for its page
  drop();
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (draft.page !== location.pathname || (draft.awaitsReload && !isReload)) return false;
  const wasRefused = document.querySelector("[data-refusal], .problem[role=alert]:not([hidden])");
  for (const { name, wasSent, values } of draft.forms) {
    const form = [...document.forms].find((one) => nameOf(one) === name);
    if (form && (!wasSent || wasRefused)) fill(form, values);
  }
  for (const [name, state] of draft.states) extras.get(name)?.write(state);
  return draft.awaitedLogin;
}

document.addEventListener("input", ({ target }) => note(target));
document.addEventListener("click", ({ target }) => target.type === "button" && note(target)); // such as Untick all
addEventListener("storage", clearIfLoggedOut);
// A page with nothing of its own, such as a confirmation, passes on the draft of the page before it.
addEventListener("pagehide", () => (changed.size || extras.size) && saveDraft());
addEventListener("pageshow", () => {
  sent = undefined;
  clearIfLoggedOut(); // Back can bring a page out of the browser's memory
  if (!restore()) return;
  const textContent = "Your login had ended. What you typed is still here, and has not been sent.";
  document.querySelector(".notices").append(Object.assign(document.createElement("p"), { className: "notice", role: "status", textContent }));
});
