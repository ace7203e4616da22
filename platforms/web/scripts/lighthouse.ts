// Scores built pages as a phone on a slow network would see them. Wants an idle machine.
import { createServer } from "node:net";
import type { AddressInfo } from "node:net";
import lighthouse from "lighthouse";
import { preview } from "vite";
import { launch } from "../test/browser.js";
import { inPackage } from "./paths.js";

const LEAST_PERFORMANCE = 98;
const PAGES = ["index", "docs/guide", "portfolio"];

const probe = createServer();
await new Promise<void>((listening) => probe.listen(0, "127.0.0.1", listening));
const { port } = probe.address() as AddressInfo;
await new Promise((closed) => probe.close(closed));

const server = await preview({ root: inPackage("playground"), logLevel: "warn" });
const browser = await launch(`--remote-debugging-port=${port}`, "--disable-gpu");
try {
  for (const page of PAGES) {
    console.log(`\n${page}.html`);
    const { lhr } = (await lighthouse(`${server.resolvedUrls!.local[0]}${page}.html`, { port }))!;
    for (const { title, score } of Object.values(lhr.categories))
      console.log(`${title}: ${Math.round(100 * score!)}`);
    for (const { id, weight } of lhr.categories.performance.auditRefs) {
      if (weight) console.log(`  ${lhr.audits[id].title}: ${lhr.audits[id].displayValue}`);
    }
    if (!(100 * lhr.categories.performance.score! >= LEAST_PERFORMANCE)) process.exitCode = 1;
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
}
