// Chromium, as installed on this machine.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

export function launch(...flags: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw Error("chromium is not on PATH; install it, or set CHROMIUM");
  return chromium.launch({
    executablePath,
    args: [
      "--disable-quic",
      "--disable-background-networking",
      "--enable-unsafe-swiftshader",
      ...flags,
    ],
  });
}
