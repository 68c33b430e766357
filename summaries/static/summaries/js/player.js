// Plays a recording from a citation's time, beside its transcript. Without this, the link opens a new tab.

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href*="#t="]');
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const player = document.getElementById("player");
  if (player.getAttribute("src") !== link.pathname) player.src = link.pathname;
  player.hidden = false;
  player.currentTime = Number(link.hash.slice("#t=".length));
  // A browser that cannot play this kind of file can still save it.
  player.play().catch(({ name }) => name === "NotSupportedError" && open(link.href));
});
