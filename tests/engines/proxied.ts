import { onTestFinished } from 'vitest';
import { openSession } from '#main/engines/target.ts';

/** A stand-in that lasts for one test, with a session on it. */
export async function withSessionOn(starting) {
  const standIn = await starting;
  onTestFinished(standIn.stop);
  const { engine, target, password } = standIn.endpoint;
  const session = await openSession(engine, target, { password });
  onTestFinished(() => session.close());
  const inspect = async (name) => (await session.inspect([{ names: [name] }]))[0];
  return { standIn, session, inspect };
}
