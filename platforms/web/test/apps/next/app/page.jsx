"use client";
import { useEffect } from "react";
import { showHeights } from "../out/page.js";

export default function Page() {
  useEffect(() => {
    showHeights(new Worker(new URL("../out/worker.js", import.meta.url), { type: "module" }));
  }, []);
  return null;
}
