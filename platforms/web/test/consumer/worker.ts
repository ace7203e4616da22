import { dropBalls } from "./engines.js";

dropBalls().then((heights) => postMessage(heights), reportError);
