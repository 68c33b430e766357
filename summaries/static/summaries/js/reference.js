// The API reference. No id suits everyone, so the one in an example stands for the reader's newest.

const settings = JSON.parse(document.getElementById("swagger-settings").textContent);

async function withOwnIds(request) {
  for (const [route, standIn] of Object.entries(settings.exampleIds)) {
    if (typeof request.body !== "string" || !request.body.includes(standIn)) continue;
    const list = new URL(`${route}?limit=1`, location);
    const { items } = await (await fetch(list, { headers: request.headers })).json();
    if (items?.length) request.body = request.body.replaceAll(standIn, items[0].id);
  }
  return request;
}

SwaggerUIBundle({ ...settings, dom_id: "#swagger-ui", requestInterceptor: withOwnIds });
