// Joins a 3D world to a three.js scene. It takes only types from the engine, so it holds no wasm.
export { addBodyFor, type BodyForOptions } from "./three/bodies.js";
export { DebugLines } from "./three/debug.js";
export { type Dragging, dragBodies, type DragOptions } from "./three/dragging.js";
export { Followers } from "./three/followers.js";
export { shapeOf, type ShapeOfOptions } from "./three/shapes.js";
