import { installApp } from "./installing.js";

export const quickApp = installApp("apps/quick");
