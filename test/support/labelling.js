import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { root } from "./helpers.js";

export const example = (path) => ({
  name: path.split("/")[1],
  html: readFileSync(join(root, "examples", path), "utf8"),
});

const executablePath = process.env.PATH.split(delimiter)
  .map((path) => join(path, "chromium"))
  .find((path) => existsSync(path));

export async function launch() {
  assert.ok(executablePath, "chromium is not on the PATH");
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** A test that needs Chromium. Without it, it is skipped, or fails if CI is set. */
export const browserTest = (name, run) => (executablePath || process.env.CI ? test(name, run) : test.skip(name, run));

/** Opens the labelling page in a new tab, which can reach only `allowed` origins and the page's own. */
export async function openTab(browser, url, { allowed = [], ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 760 }, ...options });
  const origins = [new URL(url).origin, ...allowed];
  await context.route(
    ({ origin }) => !origins.includes(origin),
    (route) => route.abort(),
  );
  const tab = await context.newPage();
  const errors = [];
  tab.on("pageerror", (error) => errors.push(error));
  await tab.goto(url);
  const frame = tab.frameLocator("iframe");
  const idle = () => tab.locator('.workspace[aria-busy="false"] .stage[aria-busy="false"]').waitFor();
  await idle();
  /** Does something that the server has to answer, and waits until the answer shows. */
  const answered = async (doing) => {
    await Promise.all([tab.waitForResponse((response) => response.request().method() === "POST"), doing()]);
    await idle();
    assert.equal(errors, []);
  };
  return {
    tab,
    frame,
    idle,
    answered,
    press: (name) => answered(() => tab.getByRole("button", { name }).click()),
    point: (text) => answered(() => frame.getByText(text, { exact: true }).first().click()),
    /** The table: its header, then its rows. */
    table: () =>
      tab
        .locator("tr")
        .evaluateAll((rows) => rows.map(({ cells }) => [...cells].slice(1).map((cell) => cell.textContent))),
  };
}
