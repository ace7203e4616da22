// Bytes as printable ASCII. Among a script's other characters, this gzips 2% smaller than base64.
//
// It is a change of base in a small state, as in asymmetric numeral systems: digits go into the state
// as bytes come out, and the encoder runs the decoder backwards.
//
// The digits run from `]` to `~` and on from `#` to `[`, so none needs an escape in a string.
const BASE = 91;
/** Between digits the state is below this, and at least a 256th of it. */
const FULL = 65536;

export function encode(bytes: Uint8Array) {
  const digits = [];
  let [state, left] = [FULL / 256, bytes.length];
  // Once the bytes are in, the state itself is written out.
  while (state) {
    if (left && state < (FULL / 256) * BASE) state = state * 256 + bytes[--left];
    const digit = state % BASE;
    digits.push(digit < 34 ? 93 + digit : 1 + digit);
    state = Math.floor(state / BASE);
  }
  return String.fromCharCode(...digits.reverse());
}

export const decode = (text: string) => {
  const bytes = [];
  let state = 0;
  for (const character of text) {
    state = state * BASE + ((character.charCodeAt(0) - 1) % 92);
    if (state >= FULL) {
      bytes.push(state);
      state >>= 8;
    }
  }
  // This keeps the lowest byte of each.
  return new Uint8Array(bytes);
};
