// The tarball from `npm pack`, installed outside the checkout and used with no configuration.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { build, createServer, preview } from "vite";
import { inPackage, run } from "../scripts/paths.js";
import { launch } from "./browser.js";

const root = mkdtempSync(join(tmpdir(), "ishigaki-app-"));
const quiet = { root, logLevel: "warn" } as const;
let fromNode = "";

before(() => {
  const tarball = run(inPackage(), "npm", "pack", "--silent", "--pack-destination", root).trim();
  writeFileSync(join(root, "package.json"), '{ "type": "module" }');
  writeFileSync(
    join(root, "index.html"),
    '<link rel="icon" href="data:,"><script type="module" src="/main.ts"></script>',
  );
  cpSync(inPackage("test/consumer"), root, { recursive: true });
  run(root, "npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
  // The declarations must stand without node's types, and are themselves checked.
  const options = "--strict --target es2022 --module nodenext --outDir out".split(" ");
  run(root, inPackage("node_modules/.bin/tsc"), ...options, "main.ts");
  fromNode = run(root, "node", "out/main.js").trim();
});
after(() => rmSync(root, { recursive: true }));

/** As many lines of the page's console as node printed, or its first error. */
async function printed(url: string) {
  const browser = await launch();
  try {
    const page = await browser.newPage();
    const failure = page.waitForEvent("pageerror", { timeout: 0 }).then(String, String);
    const lines: string[] = [];
    const logged = page.waitForEvent("console", {
      predicate: (line) =>
        line.type() !== "debug" && lines.push(line.text()) === fromNode.split("\n").length,
      timeout: 90_000,
    });
    const first = Promise.race([failure, logged.then(() => lines.join("\n"), String)]);
    await page.goto(url);
    return await first;
  } finally {
    await browser.close();
  }
}

test("it type-checks and runs in node", () =>
  assert.match(fromNode, /^(passed \d+ checks.*\n?){6}$/));

test("it gives the same bits under Vite's dev server", async (t) => {
  const server = await (await createServer(quiet)).listen();
  t.after(() => server.close());
  assert.equal(await printed(server.resolvedUrls!.local[0]), fromNode);
});

test("it gives the same bits after a Vite build", async (t) => {
  await build(quiet);
  const server = await preview(quiet);
  t.after(() => server.close());
  assert.equal(await printed(server.resolvedUrls!.local[0]), fromNode);
});
