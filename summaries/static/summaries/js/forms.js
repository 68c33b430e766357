// What every form that is posted needs, on every page. None is sent until its login is known to be there.
import { LoggedOut, renew, report } from "./ask.js";
import { forgetDrafts, noteChanged, noteSent, saveDraft, unfold } from "./drafts.js";
import { randomId } from "./random.js";

const DOWNLOAD_MILLISECONDS = 3000; // a download leaves its page in place, and may then be asked for again
const { address, author, login, logout } = document.body.dataset;

// Back or a reload would send the form again, or show the browser's error. This makes it an ordinary page.
if (address !== undefined) history.replaceState(null, "", address || location.href);

// The server acts once on a form from one visit to a page. Coming back to the page is another visit.
let visit = randomId();
let sending; // the form, and the button that sent it
let isChecked = false;
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) visit = randomId();
  sending = undefined;
});

// If the next page comes quickly, the second click would press whichever button is now in that place.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[method=post] button:not([type=button])")) event.preventDefault();
});

const hasFiles = () => [...document.querySelectorAll("[type=file]")].some(({ files }) => files.length);

function sayNotSent(form, reason) {
  const notice = Object.assign(document.createElement("p"), { className: "notice problem", role: "alert" });
  notice.dataset.notSent = "";
  report(notice, `Not sent. ${reason}`);
  form.append(notice);
  notice.scrollIntoView({ block: "nearest" });
}

async function sendOnceChecked(form, submitter) {
  const isLoggingOut = form.getAttribute("action") === logout;
  form.querySelector("[data-not-sent]")?.remove();
  if (isLoggingOut) forgetDrafts();
  try {
    await renew(form, { anyone: isLoggingOut || !author });
  } catch (error) {
    sending = undefined;
    // Files cannot be kept, nor a text that is too long for the browser's storage. Then the page stays.
    if (!(error instanceof LoggedOut) || hasFiles() || !saveDraft()) return sayNotSent(form, error.message);
    return location.assign(`${login}?${new URLSearchParams({ next: location.pathname + location.search, ended: 1 })}`);
  }
  if (!form.elements.visit) form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "visit" }));
  form.elements.visit.value = visit;
  noteSent(form);
  // Polling may have replaced the form meanwhile, and one that is not in the page cannot be sent.
  if (!form.isConnected) document.body.append(Object.assign(form, { hidden: true }));
  isChecked = true;
  form.requestSubmit(submitter);
  isChecked = false;
  setTimeout(() => (sending = undefined), DOWNLOAD_MILLISECONDS);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post" || isChecked) return;
  event.preventDefault();
  if (sending?.form === form && sending.submitter === submitter) return;
  sending = { form, submitter };
  sendOnceChecked(form, submitter);
});

// A browser cannot point at a refused field that is folded away, so the button would seem dead.
document.addEventListener("invalid", ({ target }) => unfold(target), true);

document.querySelector("[popover][data-open]")?.showPopover();

// The server gave these choices back, so a reload, which no longer sends the form, would lose them.
for (const error of document.querySelectorAll("form :is(.errorlist, .problem)[autofocus]")) {
  noteChanged(error.closest("form"));
  unfold(error);
}
