// Mounts the recipes of docs/web-react.md, which the test writes beside this file.
import { _roots, Canvas } from "@react-three/fiber";
import { Activity, StrictMode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { Badges } from "./Badges";
import { Crates } from "./Crates";
import { Body, Physics } from "./Physics";

const root = createRoot(document.body.appendChild(document.createElement("main")));
const show = (content: React.ReactNode, mode: "visible" | "hidden" = "visible") =>
  flushSync(() =>
    root.render(
      <StrictMode>
        <Activity mode={mode}>{content}</Activity>
      </StrictMode>,
    ),
  );

const cube = (
  <mesh>
    <boxGeometry />
  </mesh>
);
const oneOnAnother = (
  <Physics>
    <Body kind="fixed" position={[0, 0, 0]}>
      {cube}
    </Body>
    <Body position={[0, 2, 0]}>
      <group name="crate">{cube}</group>
    </Body>
  </Physics>
);

Object.assign(window, {
  showNothing: () => show(null),
  showBadges: (names: string[], mode?: "hidden") => show(<Badges names={names} />, mode),
  showCrates: (count: number) => show(<Crates count={count} />),
  showCanvas: (mode?: "visible" | "hidden") =>
    show(
      <Canvas frameloop="demand">{mode && <Activity mode={mode}>{oneOnAnother}</Activity>}</Canvas>,
    ),
  crateHeights() {
    const { scene } = _roots.get(document.querySelector("canvas")!)!.store.getState();
    return scene
      .getObjectsByProperty("name", "crate")
      .map((crate) => crate.matrixWorld.elements[13]);
  },
});
