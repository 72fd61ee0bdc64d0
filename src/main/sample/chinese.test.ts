import { expect, test } from 'vitest';
import { inChinese } from './chinese.ts';
import { sampleContents } from './sample.ts';

test('the Chinese sample has no description or label left in English', () => {
  const english = [];
  JSON.stringify(inChinese(sampleContents('workspace')), (key, value) => {
    const isProse =
      ['comment', 'description', 'displayName'].includes(key) || (key === 'name' && /^[A-Z][a-z]/.test(value));
    if (isProse && value && !/\p{Script=Han}/u.test(value)) english.push(value);
    return value;
  });
  expect(english).toEqual([]);
});
