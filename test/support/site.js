import { once } from "node:events";
import { createServer } from "node:http";

// Every request in the tests is for a server of their own, so none may go through the machine's proxy.
for (const name of Object.keys(process.env)) if (/^(?:https?|no)_proxy$/i.test(name)) delete process.env[name];

/**
 * Serves `routes` on loopback until the tests end. A route is a page, or a function of the response, the request and
 * the number of earlier requests for it. `requests` lists what was asked for, and when.
 */
export async function site(routes) {
  const requests = [];
  const server = createServer((request, response) => {
    const earlier = requests.filter(({ path }) => path === request.url).length;
    requests.push({ path: request.url, headers: request.headers, time: performance.now() });
    const route = routes[request.url] ?? routes["*"] ?? answer(404);
    if (typeof route === "function") route(response, request, earlier);
    else response.writeHead(200, { "content-type": "text/html" }).end(route);
  });
  server.on("connection", (socket) => socket.unref());
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, requests, paths: () => requests.map(({ path }) => path) };
}

export const answer = (status, headers, body) => (response) => response.writeHead(status, headers).end(body);

export const redirect = (location) => answer(302, { location });

export const listGrammar = "pagegram 1\nitem <li>\n  name <b> text\nnext <a .next> @href\n";

/** A page for `listGrammar`, with one item. */
export const listPage = (name, next) =>
  `<ul><li><b>${name}</b></ul>${next === undefined ? "" : `<a class=next href="${next}">more</a>`}`;
