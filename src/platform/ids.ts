import { randomFillSync } from 'node:crypto';
import { encodeTime, monotonicFactory } from 'ulid';

const randomBytes = new Uint8Array(4096);
let used = randomBytes.length;

// ulid asks for one random byte at a time, and a system call for each would show in a checkout's profile.
function random(): number {
  if (used === randomBytes.length) {
    randomFillSync(randomBytes);
    used = 0;
  }
  return (randomBytes[used++] ?? 0) / 256;
}

const nextUlid = monotonicFactory(random);

export const ID_LENGTH = 26;

/** 26 letters and digits that sort by creation, so that inserts land at the end of an index. Not a secret. */
export function newId(): string {
  return nextUlid();
}

/** Sorts after the ids that were made before that time, in milliseconds since 1970, and before all others. */
export function idAt(time: number): string {
  return encodeTime(time);
}
