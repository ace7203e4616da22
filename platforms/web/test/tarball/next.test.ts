// The tarball in a Next app that has no configuration. It takes minutes, so `npm test` leaves it out.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { run } from "../../scripts/paths.js";
import { assertPageRuns, assertResting, HEADLESS } from "./heights.js";
import { addConsumer, installApp } from "./installing.js";

process.env.NEXT_TELEMETRY_DISABLED = "1";
const NEXT = "node_modules/next/dist/bin/next";

const app = installApp("apps/next");
addConsumer(app, "page.ts", "worker.ts");

for (const [bundler, ...flags] of [["its default bundler"], ["webpack", "--webpack"]]) {
  test(`a client component and a server route run in Next with ${bundler}`, async (t) => {
    run(app, "node", NEXT, "build", ...flags);
    const server = spawn("node", [NEXT, "start", "--hostname=127.0.0.1", "--port=0"], {
      cwd: app,
      stdio: ["ignore", "pipe", "inherit"],
    });
    t.after(() => server.kill() && once(server, "exit"));
    let url = "";
    for await (const line of createInterface(server.stdout)) {
      url ||= /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0] ?? "";
      if (line.includes("Ready")) break;
    }
    assertResting(await (await fetch(`${url}/heights`)).json(), HEADLESS);
    await assertPageRuns(t, url);
  });
}
