import { afterAll, beforeAll } from 'vitest';

/** A stand-in for the enclosing suite. Its fields are there inside tests. */
export function useStandIn(start) {
  const standIn = {};
  beforeAll(async () => void Object.setPrototypeOf(standIn, await start()));
  afterAll(() => standIn.stop?.());
  return standIn;
}
