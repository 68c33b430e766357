// A request from a page that holds unsaved work: whatever goes wrong becomes a sentence, and the page stays.

const LOGGED_OUT = "You were logged out. Log in again in another tab, then try again here.";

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

export function report(notice, text) {
  notice.textContent = text;
  notice.hidden = !text;
}
