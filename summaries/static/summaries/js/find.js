// Finds a phrase in a source that is too long to be sent whole.
import { ask } from "./ask.js";
import { reveal } from "./locator.js";
import { unwrap, wrapSpan } from "./marks.js";
import { loadSpans } from "./parts.js";

const byId = (id) => document.getElementById(id);
let found = { phrase: null };
let latest = 0;

async function step(form, by) {
  const [phrase, turn] = [byId("find-phrase").value.trim(), ++latest];
  if (phrase !== found.phrase) {
    const response = await ask(`${form.action}?${new URLSearchParams({ q: phrase })}`, {}, "This document");
    found = { ...(await response.json()), phrase, current: by > 0 ? -1 : 0 };
  }
  const { spans } = found;
  found.current = (found.current + by + spans.length) % spans.length;
  const span = spans[found.current];
  if ((span && !(await loadSpans([span]))) || turn !== latest) return;
  unwrap(document.querySelectorAll("mark.found"));
  const total = `${found.has_more ? "the first " : ""}${spans.length.toLocaleString("en")}`;
  byId("find-count").textContent = span ? `${found.current + 1} of ${total}` : phrase && "Not found";
  const marks = span ? wrapSpan(span, "mark") : [];
  for (const mark of marks) mark.className = "found current";
  if (marks.length) reveal(marks[0]);
}

// On the document, since the pane is replaced once the text has been read.
document.addEventListener("submit", (event) => {
  if (event.target.id !== "find") return;
  event.preventDefault();
  step(event.target, Number(event.submitter?.value ?? 1)).catch(({ message }) => (byId("find-count").textContent = message));
});
document.addEventListener("input", ({ target }) => {
  if (target.id === "find-phrase" && !target.value) target.form.requestSubmit();
});
