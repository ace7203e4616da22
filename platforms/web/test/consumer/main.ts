// Runs each release's use of the public surface, and prints a line for each.
import "./surface-0.1.js";
import {
  report,
  reportOnGames,
  reportOnMasonry,
  reportOnReading,
  reportOnSaving,
} from "./surface-0.2.js";
import { report as reportOnDetails } from "./surface-details.js";
import { report as reportOnLite } from "./surface-lite.js";

console.log(await report());
console.log(await reportOnGames());
console.log(await reportOnMasonry());
console.log(await reportOnSaving());
console.log(await reportOnReading());
console.log(await reportOnDetails());
console.log(await reportOnLite());
