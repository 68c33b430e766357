// What a page that polls does when the server or the login goes away.

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  document.getElementById("offline").hidden = Boolean(detail.successful);
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const asked = new URL(detail.pathInfo.requestPath, location.href);
  if (new URL(detail.xhr.responseURL).pathname !== asked.pathname) {
    // Redirected to the login form, which must be a page of its own and lead back to this one.
    detail.shouldSwap = false;
    location.reload();
  }
});
