// The export menus, and Copy beside a new token or link. Polling replaces the menus, so the document listens.

async function copy(holder) {
  const field = holder.querySelector("[readonly]");
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // There is no clipboard API over plain HTTP, and a browser may refuse it.
    isCopied = copyBySelecting(field);
  }
  holder.querySelector("[role=status]").textContent = isCopied
    ? `Copied${holder.matches(".export") ? ", with its citations" : ""}.`
    : "The browser would not copy it. The text is selected: press Ctrl+C or ⌘C.";
}

function copyBySelecting(field) {
  const [focused, wasHidden] = [document.activeElement, field.hidden];
  field.hidden = false;
  field.focus();
  field.select();
  if (!document.execCommand?.("copy")) return false;
  field.hidden = wasHidden;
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
  if (target.closest("[data-copy]")) copy(target.closest(".export, .secret"));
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
