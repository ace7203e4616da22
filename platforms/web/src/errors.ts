/** The kinds of refusal. More may be added. */
export type ErrorCode =
  | "notFinite"
  | "outOfRange"
  | "notUnit"
  | "unsupported"
  | "notFound"
  | "sameBody"
  | "inUse"
  | "badElement"
  | "outOfMemory"
  | "badArgument"
  | "disposed"
  | "loadFailed"
  | "notAWorld"
  | "truncated"
  | "damaged"
  | "newerFormat"
  | "otherDimension"
  | "missingGeometry"
  | "invalidBytes";

/** A refused call, which changed nothing. The message names the cause and the remedy. */
export class PhysicsError extends Error {
  override readonly name = "PhysicsError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }

  /** Each entry has its own copy of this class, and `instanceof` holds for the errors of all. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === "PhysicsError";
  }
}

const camelCase = (text: string) => text.replace(/_(\w)/g, (_, next: string) => next.toUpperCase());

/** Words an error of the engine, from the facts that `wasm/src/wire.rs` sends. */
export function engineError(kind: number, what: string, remedy: string, range: number[]) {
  const [min, max] = range.map((limit) => +limit.toPrecision(6));
  const element = `${what}[${range[0]}]`;
  const wordings: [ErrorCode, string][] = [
    ["notFinite", `${what} is NaN or infinite; pass a finite number`],
    ["outOfRange", `${what} is out of range; pass a value from ${min} to ${max}`],
    ["notUnit", `${what} does not have length 1; normalise it`],
    ["unsupported", `${what}; ${remedy}`],
    ["notFound", `${what} not found: it is gone, or belongs to another world; forget its id`],
    ["sameBody", "a body cannot be joined to itself; pass two bodies"],
    ["outOfMemory", "memory is full; remove something first"],
    ["inUse", "the geometry is in use; first remove the shapes that are made of it"],
    ["badElement", `${element} is NaN or infinite; pass finite numbers`],
    ["badElement", `${element} is too far out; keep coordinates within 1e9`],
    ["badElement", `${element} has an index past the end of its list; count from 0`],
    ["badElement", `${element} starts an edge that meets another; pass a simple polygon`],
    [
      "badElement",
      `${element} is out of range; keep restitution from 0 to 1, and the rest from 0 to 1000`,
    ],
    ["notAWorld", "the bytes are not a saved world; pass those that toBytes gave"],
    ["truncated", "the bytes are cut short; pass all of them"],
    ["damaged", "the bytes are damaged; get another copy, and send it as binary"],
    ["newerFormat", "the bytes are from a newer release; upgrade ishigaki"],
    ["otherDimension", "the bytes are of the other dimension; load them in that one"],
    [
      "missingGeometry",
      `the bytes leave out geometry ${min}, which this world lacks; first add the same geometry in the same order`,
    ],
    ["invalidBytes", `the bytes are invalid in their ${what}; do not trust their source`],
  ];
  const [code, message] = wordings[kind];
  return new PhysicsError(code, camelCase(message));
}
