// The rows of the version being written. Each is a reference to a sentence that the server knows.

const list = document.getElementById("rows");
const oneLine = (text) => text.trim().replace(/\s+/g, " ");
const wording = (row) => row.querySelector("textarea");
const keep = (row) => row.querySelector(".keep");
const paragraph = (row) => row.querySelector(".paragraph");
const isEdited = (row) => oneLine(wording(row).value) !== oneLine(wording(row).defaultValue);
const copyOf = (row) => (isEdited(row) ? "" : row.dataset.copyOf); // the source sentence that it has word for word
const headingOf = (row) => row.querySelector(".aspect")?.textContent;
const rows = () => [...list.children];
const keptRows = () => rows().filter((row) => keep(row).checked);

export function announce(text) {
  document.getElementById("announcement").textContent = text;
}

export function choices() {
  return keptRows().map((row) => ({
    reference: row.dataset.reference,
    text: wording(row).value,
    paragraph: paragraph(row).checked,
  }));
}

export function keptSourceSentences() {
  return new Set(keptRows().map(copyOf));
}

export function label() {
  let aspect;
  rows().forEach((row, index) => {
    const edited = isEdited(row);
    wording(row).ariaLabel = `Sentence ${index + 1}`;
    row.querySelector(".as-given").hidden = edited;
    row.querySelector(".backing")?.toggleAttribute("hidden", edited);
    const heading = row.querySelector(".aspect");
    if (heading) heading.hidden = heading.textContent === aspect || !keep(row).checked;
    if (heading && !heading.hidden) aspect = heading.textContent;
    row.querySelector(".as-edited").hidden = !edited;
    row.querySelector("[data-action=restore]").hidden = !edited;
    row.querySelector("[data-action=up]").ariaDisabled = !row.previousElementSibling;
    row.querySelector("[data-action=down]").ariaDisabled = !row.nextElementSibling;
  });
}

// Inserts the source sentences from `holder`'s template after `anchor`, reusing any row that already exists.
function bringIn(holder, anchor) {
  return [...holder.querySelector("template").content.children].map((offered) => {
    const present = rows().find((row) => copyOf(row) === offered.dataset.copyOf);
    if (present && keep(present).checked) return present;
    const row = present ?? document.importNode(offered, true);
    keep(row).checked = true;
    if (anchor) anchor.after(row);
    else list.append(row);
    anchor = row;
    return row;
  });
}

function moved(row) {
  row.scrollIntoView({ block: "nearest" });
  announce(`Now sentence ${rows().indexOf(row) + 1} of ${rows().length}.`);
}

// Each action takes the list item of its button. `up` and `down` move the neighbour, so the focus is kept.
export const actions = {
  up(row) {
    if (row.previousElementSibling) row.after(row.previousElementSibling);
    moved(row);
  },
  down(row) {
    if (row.nextElementSibling) row.before(row.nextElementSibling);
    moved(row);
  },
  swap(row) {
    keep(row).checked = false;
    const [first] = bringIn(row, row);
    if (first === row.nextElementSibling && paragraph(row).checked) paragraph(first).checked = true;
    wording(first).focus();
    announce("Swapped. The old wording is dropped, and can be kept again.");
  },
  restore(row) {
    wording(row).value = wording(row).defaultValue;
    wording(row).focus();
  },
  add(offer) {
    const heading = headingOf(offer.querySelector("template").content);
    const lastUnderIt = heading && keptRows().findLast((row) => headingOf(row) === heading);
    const [row] = bringIn(offer, lastUnderIt || list.lastElementChild);
    announce(`It is sentence ${rows().indexOf(row) + 1} of your version.`);
  },
};
