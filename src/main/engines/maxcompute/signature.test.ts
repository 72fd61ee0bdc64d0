import { describe, expect, test } from 'vitest';
import { checkSignature } from '#tests/stand-ins/maxcompute/signatures.ts';
import fc from 'fast-check';
import { authorization, regionOf, stringToSign } from './signature.ts';

const key = { id: 'EXAMPLEID', secret: 'not/a+real=secret' };
const now = new Date('2031-12-31T23:59:58Z');
const request = {
  method: 'POST',
  path: '/projects/depot/tables',
  query: { name: '包裹', curr_project: 'depot', extended: '', 'x-odps-q': '2' },
  headers: { Date: now.toUTCString(), 'Content-Type': 'application/xml', 'X-ODPS-Z': '1', Accept: '*/*' },
};

test('signs the method, three headers, the vendor headers and the sorted, decoded query', () => {
  expect(stringToSign(request).split('\n')).toEqual([
    'POST',
    '',
    'application/xml',
    'Wed, 31 Dec 2031 23:59:58 GMT',
    'x-odps-q:2',
    'x-odps-z:1',
    '/projects/depot/tables?curr_project=depot&extended&name=包裹&x-odps-q=2',
  ]);
});

describe('matches signatures computed with `openssl dgst`', () => {
  test('classic', () => {
    expect(authorization(request, key, undefined, now)).toBe('ODPS EXAMPLEID:h3LuOUPyQIvT2TL9OaYjBUhVGxY=');
  });

  test('V4', () => {
    expect(authorization(request, key, 'eu-central-1', now)).toBe(
      'ODPS EXAMPLEID/20311231/eu-central-1/odps/aliyun_v4_request:BFIldAJdSWIhJPW/OhfRBD01ST8=',
    );
  });
});

test('agrees with the stand-in on any query value', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: 'grapheme', minLength: 1 }),
      fc.constantFrom(undefined, 'cn-test'),
      (marker, region) => {
        const today = new Date();
        const parts = { method: 'GET', path: '/projects/p', query: { marker }, headers: { date: today.toUTCString() } };
        const headers = { ...parts.headers, authorization: authorization(parts, key, region, today) };
        const received = { method: 'GET', url: `/api/projects/p?marker=${encodeURIComponent(marker)}`, headers };
        expect(checkSignature(received, { accessKey: key, region })).toEqual({ scheme: region ? 'v4' : 'classic' });
      },
    ),
  );
});

test.each([
  ['service.cn-shanghai.maxcompute.aliyun.com', 'cn-shanghai'],
  ['service.ap-southeast-1-vpc.maxcompute.aliyun-inc.com', 'ap-southeast-1'],
  ['Service.CN-Beijing-internal.maxcompute.aliyun-inc.com', 'cn-beijing'],
  ['service.odps.aliyun.com', undefined],
])('finds the region of %s', (host, region) => expect(regionOf(host)).toBe(region));
