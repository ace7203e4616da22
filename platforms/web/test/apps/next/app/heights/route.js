import { dropHeadless } from "../../out/headless.js";

// It must run in the server, and not once in the build.
export const dynamic = "force-dynamic";

export const GET = async () => Response.json(await dropHeadless());
