import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { openSession } from '#main/engines/target.ts';
import { startMaxCompute } from '#tests/stand-ins/maxcompute/server.ts';

test('the MaxCompute stand-in is reached over HTTPS only with a certificate that verifies', async () => {
  const request = 'req -x509 -newkey rsa:2048 -nodes -keyout - -days 1 -subj /CN=x -addext subjectAltName=IP:127.0.0.1';
  const pem = execFileSync('openssl', request.split(' '), { encoding: 'utf8', stdio: 'pipe' });
  const cert = pem.slice(pem.indexOf('-----BEGIN CERTIFICATE'));
  const standIn = await startMaxCompute({ tls: { key: pem, cert } });
  onTestFinished(standIn.stop);
  const { target, password } = standIn.endpoint;

  await expect(openSession('maxcompute', target, { password })).rejects.toMatchObject({ code: 'tls-untrusted' });
  const otherName = { ...target, host: 'localhost', caCertificate: cert };
  await expect(openSession('maxcompute', otherName, { password })).rejects.toMatchObject({ code: 'tls-name' });
  expect(standIn.requests).toEqual([]);

  const session = await openSession('maxcompute', { ...target, caCertificate: cert }, { password });
  expect((await session.query('SELECT 1 AS one')).rows).toEqual([['1']]);
  await session.close();
});
