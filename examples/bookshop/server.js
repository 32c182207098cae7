// Serves the bookshop's two pages, the first of which links to the second.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

const server = createServer(({ url }, response) => {
  const page = readFileSync(new URL(`page-${url.endsWith("page=2") ? 1 : 0}.html`, import.meta.url));
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page);
});
server.listen(process.env.PORT ?? 8710, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
