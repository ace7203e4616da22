// Makes an app outside the checkout, with the tarball from `npm pack` installed in it.
import { cpSync } from "node:fs";
import { inPackage, run } from "../../scripts/paths.js";
import { scratchFolder } from "../hosting.js";

const QUIETLY = [
  "--prefer-offline",
  "--ignore-scripts",
  "--no-audit",
  "--no-fund",
  "--loglevel=error",
];

/** Copies a folder of test/, installs what its lock file lists and the tarball, and returns the copy. */
export function installApp(folder: string) {
  const app = scratchFolder();
  cpSync(inPackage("test", folder), app, { recursive: true });
  run(app, "npm", "ci", ...QUIETLY);
  const tarball = run(inPackage(), "npm", "pack", "--silent", "--pack-destination", app).trim();
  run(app, "npm", "install", ...QUIETLY, `./${tarball}`);
  return app;
}

/** Runs TypeScript on an app. The package's declarations are checked too, and no global types are added. */
export function compile(app: string, options: string) {
  const words = `--strict --target es2022 ${options}`.split(" ");
  try {
    run(app, inPackage("node_modules/.bin/tsc"), ...words);
  } catch (error) {
    throw Error((error as { stdout: string }).stdout, { cause: error });
  }
}

/** Compiles these files of test/consumer into the app's out/. */
export function addConsumer(app: string, ...files: string[]) {
  cpSync(inPackage("test/consumer"), app, { recursive: true });
  compile(app, `--module nodenext --outDir out ${files.join(" ")}`);
}
