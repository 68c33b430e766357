// The bar under the source, which says what is marked, and the scrolling that brings it into view.
import { showText } from "./pages.js";
import { isStacked } from "./parts.js";
import { letterOf } from "./uses.js";

const byId = (id) => document.getElementById(id);

export function reveal(element, share = 1 / 3) {
  const pane = byId("source-text");
  showText();
  if (!element) return; // its part could not be loaded
  if (isStacked()) return element.scrollIntoView({ block: "center" });
  element.scrollIntoView({ block: "nearest", inline: "nearest" }); // across a wide table
  const below = element.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  pane.scrollBy({ top: below - pane.clientHeight * share });
}

export function describePassage(passages, index) {
  const lead = passages.length > 1 ? `Passage ${index + 1} of ${passages.length}` : "Source marked";
  fill(lead, passages[index], []);
  byId("locator-next").hidden = passages.length < 2;
  byId("locator-back").hidden = false;
}

export function describeUses(sentence, hasWayBack) {
  const letters = [...new Set([...sentence.users].map(letterOf))];
  const link = document.querySelector(`[data-source="${sentence.id}"]`);
  const role = link?.closest(".more-points") ? "Source of a further point" : "Backs or disputes a sentence";
  const unused = link ? role : "No summary here uses this sentence";
  const lead = letters.length ? `Used by ${new Intl.ListFormat("en").format(letters)}` : unused;
  fill(lead, sentence, [...sentence.users].map(buttonFor));
  byId("locator-next").hidden = true;
  byId("locator-back").hidden = !hasWayBack;
}

function fill(lead, { document: position, place, link }, buttons) {
  const choice = byId("document-choice");
  if (choice) choice.value = position;
  const text = [lead, choice && `document ${position + 1}`, place].filter(Boolean).join(", ");
  if (byId("locator-place").textContent !== text) byId("locator-place").textContent = text;
  byId("locator-users").replaceChildren(...buttons);
  byId("locator-original").hidden = !link;
  if (link) Object.assign(byId("locator-original"), { href: link.address, textContent: link.label });
  byId("locator").hidden = false;
}

function buttonFor(sentence) {
  const button = document.createElement("button");
  button.className = "button quiet";
  button.textContent = `${letterOf(sentence)}, sentence ${sentence.dataset.number}`;
  button.dataset.goesTo = sentence.id;
  return button;
}
