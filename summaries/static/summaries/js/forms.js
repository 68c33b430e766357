// What every form that is posted needs, on every page.
import { renew, report } from "./ask.js";
import { randomId } from "./random.js";
import { carryOver, restore } from "./unsent.js";

// Back or a reload would send the form again, or show the browser's error. This makes it an ordinary page.
const { address } = document.body.dataset;
const makeOrdinary = () => address !== undefined && history.replaceState(null, "", address || location.href);
// A held form is nowhere else, so until its page is left a reload must send it again. It is only held again.
if (!document.querySelector("[data-held]")) makeOrdinary();
else document.addEventListener("click", ({ target }) => target.closest("a[href]:not([href^='#'])") && makeOrdinary());

// The server acts once on a form from one visit to a page. Coming back to the page is another visit.
let visit = randomId();
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) visit = randomId();
  restore();
});

// If the next page comes quickly, the second click would press whichever button is now in that place.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form[method=post] button:not([type=button])")) event.preventDefault();
});

const hasFiles = (form) => [...form.elements].some(({ files }) => files?.length);
let renewed;

/** The login page can hold what was typed but not a file, so a file waits here until there is a login. */
async function sendOnceLoggedIn(form, submitter) {
  form.querySelector("[data-not-sent]")?.remove();
  try {
    await renew(form);
  } catch ({ message }) {
    const notice = Object.assign(document.createElement("p"), { className: "notice problem", role: "alert" });
    notice.dataset.notSent = "";
    report(notice, `Not sent. ${message}`);
    form.querySelector("[data-not-sent]")?.remove();
    form.append(notice);
    return notice.scrollIntoView({ block: "nearest" });
  }
  renewed = form;
  form.requestSubmit(submitter);
  renewed = null;
}

function saySent() {
  for (const part of document.querySelectorAll("[data-until-sent]")) part.hidden = true;
  const outcome = document.querySelector("[data-once-sent]");
  outcome.hidden = false;
  outcome.focus();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (hasFiles(form) && form !== renewed) {
    event.preventDefault();
    return sendOnceLoggedIn(form, event.submitter);
  }
  if (!form.elements.visit) form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "visit" }));
  form.elements.visit.value = visit;
  carryOver(form);
  if (document.querySelector("[data-held]")) makeOrdinary();
  if ("untilSent" in form.dataset) saySent();
});

document.querySelector("[data-sends-itself]")?.requestSubmit();
document.querySelector("[popover][data-open]")?.showPopover();
