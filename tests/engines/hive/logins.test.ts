import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { useServer } from '../servers.ts';
import { open } from './support.ts';

const folder = mkdtempSync(join(tmpdir(), 'formwork-hive-tls-'));
const openssl = (words) => execFileSync('openssl', words.split(' '), { cwd: folder, stdio: 'ignore' });
openssl(
  'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 2 -subj /CN=hive -addext subjectAltName=IP:127.0.0.1',
);
openssl('pkcs12 -export -inkey key.pem -in cert.pem -out store.p12 -passout pass:changeit');
const caCertificate = readFileSync(join(folder, 'cert.pem'), 'utf8');

/** A stand-in for LDAP that answers a bind, and accepts one password. */
const directory = createServer((socket) =>
  socket
    .on('error', () => {})
    .on('data', (request) => {
      if (request[5] !== 0x60) return socket.end();
      const result = request.includes('s3cret 1') ? 0 : 49;
      socket.write(Buffer.of(0x30, 12, 2, 1, request[4], 0x61, 7, 10, 1, result, 4, 0, 4, 0));
    }),
).listen(0, '127.0.0.1');
await once(directory, 'listening');

afterAll(() => {
  directory.close();
  rmSync(folder, { recursive: true });
});

const secured = {
  'hive.server2.use.SSL': true,
  'hive.server2.keystore.path': join(folder, 'store.p12'),
  'hive.server2.keystore.password': 'changeit',
  'hive.server2.authentication': 'LDAP',
  'hive.server2.authentication.ldap.url': `ldap://127.0.0.1:${directory.address().port}`,
};

async function echo(port, target) {
  const session = await open(port, target);
  const { rows } = await session.query("SELECT repeat('汉', 300000)");
  await session.close();
  return rows[0][0].length;
}

describe.each([
  ['hive1', 'binary'],
  ['spark', 'http'],
])('%s over %s with TLS and a password', (name, transport) => {
  const server = useServer(name, { ...secured, 'hive.server2.transport.mode': transport });
  const target = { tls: true, caCertificate, password: 's3cret 1', options: { transport } };
  const failure = (changes) => open(server.port, { ...target, ...changes }).catch((error) => error.code);

  test('logs in', async () => expect(await echo(server.port, target)).toBe(300_000));

  test('names what is wrong', async () => {
    expect(await failure({ password: 'wrong' })).toBe('login-refused');
    expect(await failure({ caCertificate: undefined })).toBe('tls-untrusted');
    expect(await failure({ host: 'localhost' })).toBe('tls-name');
    expect(await failure({ tls: false })).toBe('cannot-connect');
    expect(await failure({ options: { transport: transport === 'http' ? 'binary' : 'http' } })).toBe('cannot-connect');
  });

  test.runIf(transport === 'http')('names a wrong path', async () => {
    expect(await failure({ options: { transport, httpPath: 'elsewhere' } })).toBe('wrong-path');
  });
});

describe('Hive 2.3 with no SASL, and settings that users may not change', () => {
  const server = useServer('hive2', {
    'hive.server2.authentication': 'NOSASL',
    'hive.metastore.try.direct.sql': true,
    'hive.conf.restricted.list':
      'hive.ddl.output.format,hive.variable.substitute,mapreduce.job.queuename,tez.queue.name,spark.yarn.queue',
  });
  const target = { options: { auth: 'noSasl' } };

  test('logs in', async () => expect(await echo(server.port, target)).toBe(300_000));

  test('refuses a queue that would be ignored', async () => {
    await expect(open(server.port, { options: { auth: 'noSasl', queue: 'etl' } })).rejects.toMatchObject({
      code: 'queue-refused',
    });
  });

  test('says what Kerberos lacks here', async () => {
    const error = await open(server.port, { options: { auth: 'kerberos' } }).catch((failure) => failure);
    expect(error.message).toMatch(/optional kerberos package|Run kinit/);
  });

  test('inspects from the text description', async () => {
    const session = await open(server.port, target);
    await session.execute('CREATE TABLE dock (a int, b int, PRIMARY KEY (a, b) DISABLE NOVALIDATE)');
    await session.execute(
      `CREATE TABLE leg (x int COMMENT '编号\\nghost\\tint\\tz', y int, z decimal(9,2),
         CONSTRAINT to_dock FOREIGN KEY (x, y) REFERENCES dock (a, b) DISABLE NOVALIDATE)
       COMMENT '航段\\n二' PARTITIONED BY (ds string COMMENT '日期') CLUSTERED BY (x, y) SORTED BY (x DESC) INTO 2 BUCKETS
       ROW FORMAT DELIMITED FIELDS TERMINATED BY ' '`,
    );
    await session.execute('CREATE VIEW near AS SELECT x\nFROM leg');
    const [dock, leg, near] = await session.inspect([{}]);
    await session.close();
    expect(dock.primaryKey.columns).toEqual(['a', 'b']);
    expect(leg).toMatchObject({
      comment: '航段\n二',
      columns: [
        { name: 'x', type: 'int', comment: '编号\nghost\tint\tz' },
        { name: 'y', type: 'int' },
        { name: 'z', type: 'decimal(9,2)' },
        { name: 'ds', type: 'string', comment: '日期', partition: true },
      ],
      foreignKeys: [{ name: 'to_dock', columns: ['x', 'y'], table: { name: 'dock' }, referencedColumns: ['a', 'b'] }],
    });
    expect(leg.options).toEqual({
      format: 'TEXTFILE',
      fieldDelimiter: ' ',
      clusteredBy: 'x,y',
      sortedBy: 'x DESC',
      buckets: '2',
      constraints: 'keys',
    });
    expect(near.query).toBe('SELECT x\nFROM leg');
  });

  test('reports a server that went away, and then one that is not there', async () => {
    const session = await open(server.port, target);
    await server.stop();
    await expect(session.query('SELECT 1')).rejects.toMatchObject({ code: 'connection-lost' });
    await session.close();
    await expect(open(server.port, target)).rejects.toMatchObject({ code: 'unreachable' });
  });
});
