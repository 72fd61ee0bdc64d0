import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { Jobs } from './jobs.ts';
import { describe, element, failure, ok, page } from './replies.ts';
import { checkSignature } from './signatures.ts';
import { Warehouse } from './warehouse.ts';

const usualOptions = {
  project: 'retail',
  region: 'cn-test',
  accessKey: { id: 'STANDINKEY', secret: 'stand-in-secret' },
  securityToken: undefined,
  classicOnly: false,
  threeLayer: false,
  schemaEvolution: true,
  resultRows: 10_000,
  pageSize: 100,
  /** How many polls find a job still running. */
  runningPolls: 0,
  answersAtOnce: false,
  base64Results: false,
  /** `{ key, cert }`, to serve HTTPS. */
  tls: undefined,
};

const fullSettings = {
  'odps.sql.type.system.odps2': 'true',
  'odps.sql.decimal.odps2': 'true',
  'odps.sql.allow.schema.evolution': 'true',
  'odps.sql.allow.fullscan': 'true',
  'odps.namespace.schema': 'true',
};

const notFound = (code, message) => failure({ status: 404, code, message });

function answerCatalog(warehouse, [collection, name], query, { pageSize }) {
  if (!collection) {
    const shown = Object.entries(query.get('properties') === 'all' ? warehouse.properties : {});
    const properties = shown.map(([key, value]) =>
      element('Property', [element('Name', key), element('Value', value)]),
    );
    return ok(element('Project', [element('Name', warehouse.project), element('Properties', properties)]));
  }
  if (!warehouse.hasSchemas && (collection === 'schemas' || query.has('curr_schema'))) {
    return failure({ status: 400, code: 'InvalidParameter', message: 'The project does not support schemas.' });
  }
  if (collection === 'schemas') {
    const schemas = [...warehouse.schemas.keys()].map((name) => ({ name }));
    return page('Schemas', schemas, query, pageSize, ({ name }) => element('Schema', [element('Name', name)]));
  }
  const tables = collection === 'tables' && warehouse.schemas.get(query.get('curr_schema') ?? 'default');
  if (!tables) return notFound('NoSuchObject', 'Schema not found.');
  if (name) {
    const table = tables.get(name.toLowerCase());
    return table ? describe(table, query.has('extended')) : notFound('NoSuchObject', `Table not found - ${name}`);
  }
  const matching = [...tables.values()].filter((table) => table.name.startsWith(query.get('name') ?? ''));
  const summary = ({ name, type }) => element('Table', [element('Name', name), element('Type', type)]);
  return page('Tables', matching, query, pageSize, summary);
}

/** A stand-in for one MaxCompute project, on a free loopback port. */
export async function startMaxCompute(given = {}) {
  const options = { ...usualOptions, ...given };
  const warehouse = new Warehouse(options.project, {
    'odps.schema.model.enabled': String(options.threeLayer),
    'odps.schema.evolution.enable': String(options.schemaEvolution),
    READ_TABLE_MAX_ROW: String(options.resultRows),
  });
  const jobs = new Jobs(warehouse, options);

  function answer(request, body) {
    const { pathname, searchParams: query } = new URL(request.url, 'http://stand-in');
    const [, api, projects, project, ...path] = pathname.split('/').map(decodeURIComponent);
    if (api !== 'api' || projects !== 'projects')
      return { status: 404, body: '<html><h1>404 Not Found</h1><hr></html>' };
    const { scheme, refusal } = checkSignature(request, options);
    standIn.requests.at(-1).scheme = scheme;
    if (refusal) return failure(refusal);
    if (project !== options.project || query.get('curr_project') !== project) {
      return notFound('NoSuchProject', `Project not found - ${project}`);
    }
    if (path[0] !== 'instances') return answerCatalog(warehouse, path, query, options);
    return request.method === 'POST' ? jobs.submit(request, body) : jobs.answer(request.method, path[1], query);
  }

  const server = (options.tls ? https : http).createServer({ ...options.tls }, async (request, response) => {
    const body = await text(request);
    standIn.requests.push({ method: request.method, url: request.url });
    const reply = standIn.intercept(request, () => answer(request, body), body);
    if (reply === 'reset') request.socket.destroy();
    else if (reply !== 'silence') response.writeHead(reply.status, reply.headers).end(reply.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const { port } = server.address();
  const { project, accessKey, region, securityToken } = options;
  const tls = options.tls ? undefined : false;
  const standIn = {
    url: `maxcompute://${accessKey.id}:${accessKey.secret}@127.0.0.1:${port}/${project}?region=${region}${options.tls ? '' : '&tls=false'}`,
    port,
    endpoint: {
      engine: 'maxcompute',
      target: { host: '127.0.0.1', port, database: project, user: accessKey.id, tls, options: { region } },
      password: accessKey.secret,
      securityToken,
    },
    options,
    jobs,
    warehouse,
    requests: [],
    /** Replace it to play a faulty network: return a reply, `'reset'` or `'silence'`, with or without calling `proceed`. */
    intercept: (_request, proceed, _body) => proceed(),
    /** Runs a statement directly, as a colleague in the console would. */
    run: (sql) => warehouse.run(`${sql};`, fullSettings),
    async stop() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
      warehouse.close();
    },
  };
  return standIn;
}
