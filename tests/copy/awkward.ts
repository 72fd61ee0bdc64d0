// One table of awkward values, put into each engine and read back by that engine's own SQL.

const hex = (text) => Buffer.from(text).toString('hex');
const notes = ['仓库 🚚 it\'s "B"', 'a\tb\nc\r\nd\\N \\ \x01\x02,|${x};--', '', '\\N'];
const json = '{"k": [1, "仓"], "n": 9007199254740993}';

/** id, big, huge, amount, moment, day, note, bytes, doc, flag, ratio */
const values = [
  ['1', '9007199254740993', '18000000000000000007', '1234567890123456789012345678.0123456789', '2031-01-04 08:15:30.000417', '1988-07-09', notes[0], '00ff0a095c', json, 'true', '0.1'],
  ['2', '-9223372036854775807', '18446744073709551615', '-1234567890123456789012.0123456789', '2031-03-09 02:30:00.000001', '2031-03-09', notes[1], '5c4e', null, 'false', '-0.30000000000000004'],
  ['3', '9007199254740992', '0', '0.1000000001', '1960-02-29 23:59:59.999999', '1900-01-01', notes[2], '', null, null, '12345.678'],
  ['4', null, null, null, null, null, notes[3], null, null, null, null],
  ['5', null, null, null, null, null, null, null, null, null, null],
]; // prettier-ignore

const names = ['id', 'big', 'huge', 'amount', 'moment', 'day', 'note', 'bytes', 'doc', 'flag', 'ratio'];
const textual = new Set(['note', 'doc']);

const hiveTypes = 'int bigint decimal(20,0) decimal(38,10) timestamp date string binary string boolean double';
const hive = {
  types: hiveTypes.split(' '),
  suffix: 'STORED AS ORC',
  text: (value) => `decode(unhex('${hex(value)}'), 'UTF-8')`,
  bytes: (digits) => `unhex('${digits}')`,
  plain: (value, type) =>
    type === 'boolean' && value ? value : `CAST(${value === null ? 'NULL' : `'${value}'`} AS ${type})`,
  shown: (name) =>
    textual.has(name) || name === 'bytes' ? `lower(hex(\`${name}\`))` : `lower(concat('', \`${name}\`))`,
};
const quoted = (value) => (value === null ? 'NULL' : /^(true|false)$/.test(value) ? value : `'${value}'`);

const engines = {
  postgres: {
    types: 'int bigint numeric(20,0) numeric(38,10) timestamp date text bytea jsonb boolean float8'.split(' '),
    text: (value, type) => `convert_from('\\x${hex(value)}', 'UTF8')::${type}`,
    bytes: (digits) => `'\\x${digits}'`,
    plain: quoted,
    shown(name) {
      if (textual.has(name)) return `encode(convert_to(${name}::text, 'UTF8'), 'hex')`;
      return name === 'bytes' ? `encode(bytes, 'hex')` : `"${name}"::text`;
    },
  },
  mysql: {
    charset: 'CHARSET utf8mb4',
    types: 'int,bigint,bigint unsigned,decimal(38, 10),datetime(6),date,text,blob,json,boolean,double'.split(/,(?! )/),
    text: (value) => `CONVERT(x'${hex(value)}' USING utf8mb4)`,
    bytes: (digits) => `x'${digits}'`,
    plain: quoted,
    shown(name) {
      if (name === 'flag') return `ELT(flag + 1, 'false', 'true')`;
      return name === 'bytes'
        ? 'lower(hex(bytes))'
        : textual.has(name)
          ? `lower(hex(CAST(${name} AS char)))`
          : `CAST(${name} AS char)`;
    },
  },
  hive1: hive,
  spark: hive,
};

export function createAwkward(engine, table) {
  const { types, suffix = '', charset = '', text, bytes, plain } = engines[engine];
  const literal = (value, index) => {
    if (value !== null && textual.has(names[index])) return text(value, types[index]);
    return value !== null && names[index] === 'bytes' ? bytes(value) : plain(value, types[index]);
  };
  const quote = (name) => (suffix ? `\`${name}\`` : name);
  const selects = values.map((row) => `SELECT ${row.map((value, index) => `${literal(value, index)} AS c${index}`)}`);
  const rows = suffix
    ? `SELECT * FROM (${selects.join(' UNION ALL ')}) u`
    : `VALUES ${values.map((row) => `(${row.map(literal)})`)}`;
  return [
    `CREATE TABLE ${table} (${names.map((name, index) => `${quote(name)} ${types[index]}`)}) ${suffix}${charset}`,
    `INSERT INTO ${table} ${rows}`,
  ];
}

export const showAwkward = (engine, table) =>
  `SELECT ${names.map((name, index) => `${engines[engine].shown(name)} AS c${index}`)} FROM ${table}`;

export const awkwardText = values.map((row) =>
  row.map((value, index) => (value !== null && textual.has(names[index]) ? hex(value) : value)),
);
