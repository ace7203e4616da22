import { showHeights } from "./page.js";

showHeights(new Worker(new URL("./worker.js", import.meta.url), { type: "module" }));
