import { expect, test } from 'vitest';
import { readElements } from './xml.ts';

test('character references beyond sixteen bits keep their character, and other entities stay text', () => {
  const [{ text, attributes }] = readElements('<a b="&#x20BB7;">&#128512; &amp;lt; &own;<![CDATA[ &amp;]]></a>');
  expect([attributes.b, text]).toEqual(['𠮷', '😀 &lt; &own; &amp;']);
});
