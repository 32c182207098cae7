import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { getMimeType } from "hono/utils/mime";
import { type Target, compile, targets } from "../compile.js";
import { PagegramError } from "../errors.js";
import { MAX_LEARNED_LENGTH } from "../induce/limit.js";
import { decodePage } from "../io/decode.js";
import type { Page } from "../io/read.js";
import { readPage } from "../web/read-page.js";
import { sealedCode } from "../seal.js";
import { writeFiles } from "../io/write.js";
import { clientFor } from "../ontology/documents/location.js";
import { requestAddress } from "../io/address.js";
import { asAction } from "./actions.js";
import { type Secrets, framePolicy, guard } from "./guard.js";
import { inertPage } from "./inert-page.js";
import type { Mapper } from "./mapping/mapper.js";
import type { Screen } from "./protocol.js";
import type { LabelOptions } from "./server.js";
import type { LabelSession } from "./session.js";

/** What the build makes of `browser/`. */
const ASSETS = "#package/dist/label/";

interface Work {
  readonly session: LabelSession;
  /** Only with an ontology. */
  readonly mapper: Mapper | undefined;
}

/** The server's side of the labelling page. No request names a file: only Save writes, and only where `out` says. */
export function routes(secrets: Secrets, { session, mapper }: Work, pages: readonly Page[], options: LabelOptions) {
  const { out, force = false, web, named = [], onSave } = options;
  const { token } = secrets;
  const origins = [...new Set(pages.flatMap(({ url }) => (url && requestAddress(url)?.origin) || []))];
  const contents = (): string => JSON.stringify([session.rules, [...session.queries]]);
  let saved: string | undefined;
  const written = new Map<string, string>();
  const screen = async (context: Context): Promise<Response> => {
    const extras = {
      out,
      isSaved: saved === contents(),
      targets,
      origins,
      mapping: (await mapper?.view(session)) ?? null,
    };
    return context.json({ ...(await session.view()), ...extras } satisfies Screen as object);
  };
  const asset = async (context: Context, name: string): Promise<Response> => {
    const text = await readFile(new URL(import.meta.resolve(ASSETS + name)), "utf8");
    return context.body(text, 200, { "content-type": getMimeType(name)! });
  };
  const upload = async ({ req }: Context): Promise<Page> => ({
    name: req.query("name") ?? "upload",
    html: decodePage(Buffer.from(await req.arrayBuffer())),
  });

  const app = new Hono<{ Bindings: HttpBindings }>();
  app.use(guard(secrets), bodyLimit({ maxSize: MAX_LEARNED_LENGTH, onError: tooLarge }));
  app.onError((error, context) => {
    const isInput = error instanceof PagegramError;
    return context.json({ message: isInput ? error.message : `pagegram failed: ${error}` }, isInput ? 422 : 500);
  });
  app
    .basePath(`/${token}`)
    .get("/screen", screen)
    .get("/page", (context) => {
      const isStyled = context.req.query("styled") === "true";
      const html = inertPage(session.page, { isStyled, baseUrl: session.source.url });
      return context.html(html, 200, framePolicy(isStyled));
    })
    .get("/parser/:target", async (context) => {
      const name = basename(out).replace(/\.[^.]*$/, "");
      const files = await compile(await session.grammar(), { target: context.req.param("target") as Target, name });
      return context.json(files.map((file) => ({ ...file, text: sealedCode(file.text) })));
    })
    .get("/:name{(?:app|marks|plain)\\.css|app\\.js}", (context) => asset(context, context.req.param("name")))
    .post("/act", async (context) => {
      const action = asAction(await context.req.json().catch(() => null));
      if (action.type === "query" && action.text.trim() !== "") mapper?.explorer(session.page).run(action.text);
      await session.act(action);
      return screen(context);
    })
    .post("/grammar", async (context) => {
      const { name, html: text } = await upload(context);
      await session.act({ type: "open", name, text });
      return screen(context);
    })
    .post("/upload", async (context) => {
      session.addPage({ ...(await upload(context)), url: origins[0] });
      return screen(context);
    })
    .post("/fetch", async (context) => {
      const address = requestAddress(context.req.query("url") ?? "", session.source.url);
      if (!address || !origins.includes(address.origin))
        throw new PagegramError("bad-usage", "That is not a page of this site. Save it, and open the file.");
      session.addPage(await readPage(address.href, clientFor(address.href, named, web)));
      return screen(context);
    })
    .post("/save", async (context) => {
      const files = (await mapper?.files(session)) ?? [{ path: out, text: await session.grammarText() }];
      await writeFiles(
        files.map((file) => ({ ...file, replaces: written.get(file.path) })),
        force,
      );
      for (const { path, text } of files) written.set(path, text);
      saved = contents();
      onSave?.(files.map(({ path }) => path));
      return screen(context);
    });
  if (mapper) {
    app.get(`/${token}/tree`, (context) => context.json(mapper.explorer(session.page).nodes()));
    app.post(`/${token}/query`, async (context) =>
      context.json(mapper.explorer(session.page).run(await context.req.text())),
    );
  }
  app.get(`/${token}/`, (context) => asset(context, "index.html"));
  app.get(`/${token}`, (context) => context.redirect(`/${token}/`));
  return app;
}

function tooLarge(): never {
  throw new PagegramError("page-too-large", `That file has more than ${MAX_LEARNED_LENGTH} bytes. Try a shorter one.`);
}
