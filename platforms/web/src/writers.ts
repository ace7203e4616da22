// Arguments, checked and flattened to numbers. The order of an object's fields is the order in
// which wasm/src/ reads them.
import { PhysicsError } from "./errors.js";

/** Appends `value` to `out`, or throws an error that calls it `name`. */
export type Writer = (out: number[], value: unknown, name: string) => void;
export type Fields = Record<string, Writer>;

export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);

export function refuse(name: string, value: unknown, wanted: string): never {
  const type = typeof value;
  const shown = isList(value)
    ? `an array of ${value.length}`
    : type === "string"
      ? `"${value}"`
      : value && (type === "object" || type === "function")
        ? `a${type === "object" ? "n" : ""} ${type}`
        : String(value);
  throw new PhysicsError("badArgument", `${name} is ${shown}; pass ${wanted}`);
}

const primitive =
  (wanted: string, accepts: (value: unknown) => boolean): Writer =>
  (out, value, name) =>
    out.push(accepts(value) ? Number(value) : refuse(name, value, wanted));

const integer = (wanted: string, min: number, max: number) =>
  primitive(wanted, (n) => Number.isInteger(n) && (n as number) >= min && (n as number) <= max);

export const number = primitive("a number", (value) => typeof value === "number");
export const boolean = primitive("true or false", (value) => typeof value === "boolean");
export const count = integer("a whole number from 0 to 4294967295", 0, 2 ** 32 - 1);
export const byte = integer("a whole number from 0 to 255", 0, 255);
export const id = integer("an id that this world returned", 1, 2 ** 53);
export const tag = integer(`a whole number from 0 to ${2 ** 53}`, 0, 2 ** 53);
const signedBits = integer("a mask of 32 bits", -(2 ** 31), 2 ** 32 - 1);

/** JavaScript's bit operators give negative numbers, such as `~2`. */
export const bits: Writer = (out, value, name) => {
  signedBits(out, value, name);
  out[out.length - 1] >>>= 0;
};

export const optional =
  (write: Writer): Writer =>
  (out, value, name) => {
    const given = value !== undefined && value !== null;
    out.push(+given);
    if (given) write(out, value, name);
  };

/** As `optional`, but `null` is a value. */
export const ifDefined =
  (write: Writer): Writer =>
  (out, value, name) => {
    out.push(+(value !== undefined));
    if (value !== undefined) write(out, value, name);
  };

/** As `optional`, but `null` stands for `off`: the value at which a setting has no effect. */
export const clearable = (write: Writer, off: unknown): Writer =>
  ifDefined((out, value, name) => write(out, value ?? off, name));

/** A field that has a default. */
export const orElse =
  (write: Writer, fallback: unknown): Writer =>
  (out, value, name) =>
    write(out, value ?? fallback, name);

export const allOptional = (fields: Fields, wrap = optional): Fields =>
  Object.fromEntries(Object.entries(fields).map(([key, write]) => [key, wrap(write)]));

export const oneOf =
  (choices: readonly string[]): Writer =>
  (out, value, name) => {
    const index = choices.indexOf(value as string);
    out.push(index < 0 ? refuse(name, value, `one of "${choices.join('", "')}"`) : index);
  };

/** An array of choices, as a flag for each that there is. */
export const someOf =
  (choices: readonly string[]): Writer =>
  (out, value, name) => {
    if (!Array.isArray(value)) refuse(name, value, `an array of "${choices.join('", "')}"`);
    for (const [index, item] of value.entries()) oneOf(choices)([], item, `${name}[${index}]`);
    for (const choice of choices) out.push(+value.includes(choice));
  };

export const pair =
  (write: Writer): Writer =>
  (out, value, name) => {
    if (!Array.isArray(value) || value.length !== 2) refuse(name, value, "an array of 2");
    for (const index of [0, 1]) write(out, value[index], `${name}[${index}]`);
  };

/** An array or a typed array, as its length and its items. `each` of those may make one value. */
export const list =
  (write: Writer, each = 1): Writer =>
  (out, value, name) => {
    const items = isList(value) ? value : refuse(name, value, "an array");
    if (items.length % each !== 0) refuse(`${name}.length`, items.length, `a multiple of ${each}`);
    out.push(items.length / each);
    for (let index = 0; index < items.length; index++)
      write(out, items[index], `${name}[${index}]`);
  };

/** Checks a long array, with no garbage for each item. */
export function checkNumbers(
  name: string,
  items: unknown,
  accepts: (item: unknown) => boolean,
  wanted: string,
) {
  if (!isList(items)) refuse(name, items, "an array");
  for (let index = 0; index < items.length; index++) {
    if (!accepts(items[index])) refuse(`${name}[${index}]`, items[index], wanted);
  }
}

export const fieldsOf = (value: unknown, name: string) =>
  value && typeof value === "object" && !Array.isArray(value)
    ? (value as Record<string, unknown>)
    : refuse(name, value, "an object");

/** An object that may have other fields too, as three.js's vectors do. */
export const openObject =
  (fields: Fields): Writer =>
  (out, value, name) => {
    const given = fieldsOf(value, name);
    for (const key in fields) fields[key](out, given[key], `${name}.${key}`);
  };

/** Numbers with these one-letter names, as an object or an array; or a bare number if there are none. */
export function components(axes: string): Writer {
  if (!axes) return number;
  const byName = openObject(Object.fromEntries([...axes].map((axis) => [axis, number])));
  return (out, value, name) => {
    if (!isList(value)) return byName(out, value, name);
    if (value.length !== axes.length) refuse(name, value, `an array of ${axes.length}`);
    for (let axis = 0; axis < axes.length; axis++) number(out, value[axis], `${name}[${axis}]`);
  };
}

/** An object of options, in which an unknown one is a mistake. */
export function object(fields: Fields): Writer {
  const write = openObject(fields);
  return (out, value, name) => {
    for (const key of Object.keys(fieldsOf(value, name))) {
      if (!Object.hasOwn(fields, key)) {
        const known = Object.keys(fields).join(", ");
        throw new PhysicsError("badArgument", `${name}.${key} is not an option; use ${known}`);
      }
    }
    write(out, value, name);
  };
}

/** A field that is allowed, and dealt with elsewhere. */
export const skip: Writer = () => {};

/** One of several objects, told apart by `kind`, whose index goes first. */
export function union(kinds: Record<string, Fields>): Writer {
  const kind = oneOf(Object.keys(kinds));
  const writers = Object.values(kinds).map((fields) => object({ kind: skip, ...fields }));
  return (out, value, name) => {
    kind(out, fieldsOf(value, name).kind, `${name}.kind`);
    writers[out[out.length - 1]](out, value, name);
  };
}

/** `changes`, in which each of the groups of options named by `keys` keeps what it leaves out. */
export function completed<T>(changes: T, keys: string[], present: () => object): T {
  for (const key of keys) {
    const group = (changes as Record<string, unknown> | null)?.[key];
    if (!group || typeof group !== "object" || isList(group)) continue;
    const given = Object.entries(group).filter(([, value]) => value !== undefined);
    const old = (present() as Record<string, object | null>)[key] ?? {};
    // A spring that is given in other units is a new one.
    const kept = given.every(([field]) => field in old) ? old : {};
    changes = { ...changes, [key]: { ...kept, ...Object.fromEntries(given) } };
  }
  return changes;
}
