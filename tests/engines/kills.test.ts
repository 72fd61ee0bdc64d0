import { describe, test } from 'vitest';
import { kills } from '#tests/kills/killer.ts';
import { killPublishes } from '#tests/kills/publish.ts';
import { useServer } from './servers.ts';

describe.each(['postgres', 'mysql'])('%s', (name) => {
  const server = useServer(name);
  const { moments, options } = kills(10);

  test('a killed publish finishes on the next try, with its rows', options, () => killPublishes(moments, server.url));
});
