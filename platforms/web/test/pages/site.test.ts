import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { createServer } from "vite";
import { DEMOS } from "../../playground/demos.js";
import { renderMarkdown } from "../../playground/site/markdown.js";
import { Output } from "../../playground/site/output.js";
import { filesIn, read } from "../../playground/site/repository.js";
import { inPackage } from "../../scripts/paths.js";
import { assertFitsWidth, COARSE, visit } from "./visit.js";

const built = (path = "") => inPackage("playground/dist", path);
const pages = readdirSync(built(), { recursive: true, encoding: "utf8" }).filter((path) =>
  path.endsWith(".html"),
);

test("every page of the docs is on the site, and every link, anchor and picture leads somewhere", () => {
  for (const doc of filesIn("docs").filter((path) => path.endsWith(".md"))) {
    assert.ok(pages.includes(doc.replace(/md$/, "html")), doc);
  }
  const broken = pages.flatMap((page) => {
    const tags = readFileSync(built(page), "utf8").matchAll(/<\w+ [^<>]*?(?:href|src)="([^"]+)"/g);
    const addresses = [...tags].map(([, address]) => address);
    const isBroken = (address: string) => {
      const [file, anchor] = address.split("#");
      const target = built(file ? posix.join(posix.dirname(page), file) : page);
      return !existsSync(target) || (anchor && !readFileSync(target).includes(`id="${anchor}"`));
    };
    assert.ok(addresses.length > 5, page);
    const own = addresses.filter((address) => !/^(https?|data):/.test(address));
    return own.filter(isBroken).map((address) => `${page}: ${address}`);
  });
  assert.deepEqual(broken, []);
});

test("a link to a file that is not there stops the build", () =>
  assert.rejects(
    renderMarkdown(new Output(), "../", "docs/web.md", "[gone](../src/gone.rs)"),
    /docs\/web.md links to src\/gone.rs, which is not in the repository/,
  ));

test("the first screen says how to install it and why, on a phone and on a laptop", async (t) => {
  const page = await visit(t, "index", COARSE);
  for (const screen of [COARSE.viewport, { width: 1280, height: 720 }]) {
    await page.setViewportSize(screen);
    await assertFitsWidth(page);
    for (const text of ["rigid-body engine", "npm install", "cargo add", "Same bits"]) {
      const { y, height } = (await page.locator(".hero").getByText(text).boundingBox())!;
      assert.ok(y + height < screen.height, text);
    }
  }
  const sag = await page.locator(".reasons b").nth(1).textContent();
  assert.match(read("README.md"), new RegExp(`castle sags[^|]*\\| ${sag} \\|`));
  const titles = Object.values(DEMOS).map(({ title }) => title);
  assert.deepEqual(await page.locator(".cards h3").allTextContents(), titles);
  assert.doesNotMatch(await page.content(), /<!--/);
});

test("the front page gives each entry's size, as the docs do", async (t) => {
  const page = await visit(t, "index", COARSE);
  for (const entry of ["particles", "lite", "2d", "3d"]) {
    const item = page.locator(".sizes li", { hasText: `ishigaki/${entry}` });
    const shown = 1000 * Number.parseFloat(await item.innerText());
    const [, bytes] = new RegExp(`/${entry}\` \\| ([\\d,]+) \\|`).exec(read("docs/web.md"))!;
    assert.ok(Math.abs(shown - Number(bytes.replaceAll(",", ""))) <= 500, entry);
  }
});

test("on a phone, the figures and the table for migrating need no scrolling sideways", async (t) => {
  for (const [name, text] of [
    ["index", "castle sags"],
    ["docs/web", "Bodies.circle"],
  ]) {
    const table = (await visit(t, name, COARSE)).locator(".table", { hasText: text });
    assert.equal(await table.evaluate((box) => box.scrollWidth - box.clientWidth), 0, name);
  }
});

test("on a phone, menus lead by touch and by key to the docs, a demo and its source", async (t) => {
  const page = await visit(t, "index", COARSE);
  const link = (name: string) => page.getByRole("link", { name, exact: true });
  await link("Docs").tap();
  await page.getByRole("button", { name: "Contents" }).tap();
  await link("Guide").tap();
  await page.getByRole("heading", { name: "A bouncing ball" }).waitFor();
  const code = await page.locator("pre").first().innerText();
  assert.ok(code.includes("World::new()") && !code.includes("# Ok"));

  await page.getByRole("button", { name: "Demos" }).press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.waitForURL(/arch.html/);
  await link("Source").tap();
  await page.waitForURL(/source\/arch.html/);
  const shown = await page.locator("pre").first().textContent();
  assert.equal(shown, read("platforms/web/playground/arch/main.ts").trimEnd());

  for (const path of pages.filter((each) => each.startsWith("docs/"))) {
    await page.goto(new URL(`../${path}`, page.url()).href);
    await assertFitsWidth(page);
  }
});

test("the dev server has the front page, the docs and their pictures too", async (t) => {
  const root = inPackage("playground");
  const optimizeDeps = { noDiscovery: true };
  const server = await (await createServer({ root, logLevel: "warn", optimizeDeps })).listen();
  t.after(() => server.close());
  const get = (path: string) => fetch(server.resolvedUrls!.local[0] + path);
  const [, picture] = /src="\.\/(images[^"]+)"/.exec(await (await get("")).text())!;
  assert.equal((await get(picture)).headers.get("content-type"), "image/webp");
  assert.match(await (await get("docs/guide.html")).text(), /A bouncing ball/);
  assert.equal((await get("docs/none.html")).status, 404);
});
