// The export menus. Polling replaces them, so the document listens.

async function copy(menu) {
  const field = menu.querySelector("textarea");
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // There is no clipboard API over plain HTTP, and a browser may refuse it.
    isCopied = copyBySelecting(field);
  }
  menu.querySelector("[role=status]").textContent = isCopied
    ? "Copied, with its citations."
    : "The browser would not copy it. The text is selected below: press Ctrl+C or ⌘C.";
}

function copyBySelecting(field) {
  const focused = document.activeElement;
  field.hidden = false;
  field.focus();
  field.select();
  if (!document.execCommand?.("copy")) return false;
  field.hidden = true;
  focused.focus();
  return true;
}

function printOnly(menu) {
  for (const other of document.querySelectorAll(".export")) {
    other.classList.toggle("not-printed", other !== menu);
  }
  print();
}

addEventListener("afterprint", () => {
  for (const menu of document.querySelectorAll(".not-printed")) menu.classList.remove("not-printed");
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-copy]")) copy(target.closest(".export"));
  if (target.closest("[data-print]")) printOnly(target.closest(".export"));
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-appendix]")) return;
  for (const link of target.closest(".export").querySelectorAll("a")) {
    const address = new URL(link.href);
    if (target.checked) address.searchParams.set("appendix", "true");
    else address.searchParams.delete("appendix");
    link.href = address;
  }
});
