// Mounts the recipes of docs/web-react.md, which the test writes beside this file.
import { _roots } from "@react-three/fiber";
import { Activity, StrictMode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { Badges } from "./Badges";
import { Crates } from "./Crates";

const root = createRoot(document.body.appendChild(document.createElement("main")));
const show = (content: React.ReactNode, mode: "visible" | "hidden" = "visible") =>
  flushSync(() =>
    root.render(
      <StrictMode>
        <Activity mode={mode}>{content}</Activity>
      </StrictMode>,
    ),
  );

Object.assign(window, {
  showNothing: () => show(null),
  showBadges: (names: string[], mode?: "hidden") => show(<Badges names={names} />, mode),
  showCrates: (count: number) => show(<Crates count={count} />),
  crateHeights() {
    const { scene } = _roots.get(document.querySelector("canvas")!)!.store.getState();
    return scene
      .getObjectsByProperty("name", "crate")
      .map((crate) => crate.matrixWorld.elements[13]);
  },
});
