// What ends a saved world, for tests that alter one.
const [P1, P2, P3, P4, P5] = [2654435761, 2246822519, 3266489917, 668265263, 374761393];
const turned = (word: number, by: number) => (word << by) | (word >>> (32 - by));
const mixed = (word: number, by: number, prime: number) => Math.imul(turned(word, by), prime);

/** XXH32, with a seed of 0, of 16 bytes or more. */
export function checksum(bytes: Buffer): number {
  let at = 0;
  const word = () => bytes.readUInt32LE((at += 4) - 4);
  let lanes = [P1 + P2, P2, 0, -P1];
  while (at + 16 <= bytes.length) {
    lanes = lanes.map((lane) => mixed(lane + Math.imul(word(), P2), 13, P1));
  }
  let hash = [1, 7, 12, 18].reduce((sum, by, lane) => sum + turned(lanes[lane], by), bytes.length);
  while (at + 4 <= bytes.length) hash = mixed(hash + Math.imul(word(), P3), 17, P4);
  for (const byte of bytes.subarray(at)) hash = mixed(hash + Math.imul(byte, P5), 11, P1);
  hash = Math.imul(hash ^ (hash >>> 15), P2);
  hash = Math.imul(hash ^ (hash >>> 13), P3);
  return (hash ^ (hash >>> 16)) >>> 0;
}
