// What a page that polls does when the server or the login goes away.

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  document.getElementById("offline").hidden = Boolean(detail.successful);
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const asked = new URL(detail.pathInfo.requestPath, location.href);
  if (detail.xhr.status === 404 || new URL(detail.xhr.responseURL).pathname !== asked.pathname) {
    // Deleted meanwhile, or redirected to the login form. Either must be a page of its own.
    detail.shouldSwap = false;
    location.reload();
  }
});
