// A request from a page that holds unsaved work: whatever goes wrong becomes a sentence, and the page stays.

const LOG_IN = "Log in again in another tab";
export const LOGGED_OUT = `You were logged out. ${LOG_IN}, then try again here.`;
const SOMEONE_ELSE = "Another account is logged in now. Log back in to yours in another tab, then try again here.";

export async function ask(url, options, subject = "The summary or version that you started from") {
  let response;
  try {
    response = await fetch(url, { ...options, redirect: "manual" });
  } catch {
    throw new Error("The server could not be reached. Try again in a moment.");
  }
  if (response.ok) return response;
  if (response.type === "opaqueredirect" || response.status === 403) throw new Error(LOGGED_OUT);
  if (response.status === 404) throw new Error(`${subject} has been deleted.`);
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server answered with error ${response.status}. Try again.`);
}

/** Gives a form the token of the present login, which must be its author's. */
export async function renew(form) {
  const { token, author } = await (await ask(document.body.dataset.currentLogin)).json();
  if (author !== form.elements.author.value) throw new Error(SOMEONE_ELSE);
  form.elements.csrfmiddlewaretoken.value = token;
  return token;
}

export function report(notice, text) {
  const link = Object.assign(document.createElement("a"), { href: document.body.dataset.login, target: "_blank", textContent: LOG_IN });
  const [before, after] = text.split(LOG_IN);
  // Only if it differs, or each poll would have it read aloud.
  if (notice.textContent !== text) notice.replaceChildren(before, ...(after === undefined ? [] : [link, after]));
  notice.hidden = !text;
}
