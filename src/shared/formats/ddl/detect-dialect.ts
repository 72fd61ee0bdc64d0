import { dialectIds, type DialectId } from '../../dialects/ids.ts';

const sampleLength = 100_000;
const commentsAndText = /--.*|\/\*(?!!)[^*]{0,2000}\*\/|'(?:[^'\\\n]|\\.){0,2000}'/g;

/** Signs of each engine, the most telling first. */
const signs: [DialectId, RegExp][] = [
  [
    'hologres',
    /\bset_table_property\b|\b(?:distribution_key|clustering_key|event_time_column|bitmap_columns)\s*=|\bodps_server\b|\bdynamic\s+table\b/i,
  ],
  [
    'flink',
    /\bwatermark\s+for\b|\bproctime\s*\(|\bmetadata\s+(?:from|virtual)\b|\btimestamp_ltz\b|\brow\s*<|\swith\s*\(\s*'/i,
  ],
  [
    'dws',
    /\bdistribute\s+by\s+(?:hash\s*\(|replication\b|roundrobin\b)|\borientation\s*=\s*(?:column|row)\b|\bnvarchar2\b|\bgsmpp_server\b/i,
  ],
  ['mysql', /\bengine\s*=|\bauto_increment\b|\/\*!\d|\bcharset\s*=/i],
  ['maxcompute', /\blifecycle\s+\d|\bodps\.|\btunnel\s+upload\b|\brange\s+clustered\b/i],
  ['spark', /\)\s*using\s+(?:parquet|orc|csv|json|avro|delta|hudi|iceberg|text|carbon\w*|jdbc|hive|org\.)/i],
  ['postgres', /\bcomment\s+on\b|\bpg_catalog\b|\bowner\s+to\b|\w::\w/i],
  [
    'hive',
    /[\w`]\s+string\s*(?:$|[,);]|comment\b|not\b|default\b|after\b|first\b)|\bstored\s+(?:as|by)\b|\bpartitioned\s+by\b|\brow\s+format\b|\btblproperties\b|\b(?:array|map|struct)\s*<|\bexternal\s+table\b|\b(?:add|replace)\s+columns\b|\bclustered\s+by\b|\bnovalidate\b/i,
  ],
  ['postgres', /\b(?:(?:big|small)serial|jsonb|bytea|timestamptz|character\s+varying|time\s+zone|as\s+identity)\b/i],
  [
    'mysql',
    /`|\bcomment\s*=?\s*["']|[\w"]\s+(?:datetime|tinyint|mediumint|longtext|mediumtext|\w*blob|unsigned|enum\s*\(|\w*int\s*\(\d|double(?!\s+precision))|\b(?:modify|change)\s+\w+\s+\w|,\s*(?:unique\s+)?key\s+\w+\s*\(\s*\D/i,
  ],
];

export function scriptHeader(dialect: DialectId): string {
  return `-- Formwork export, dialect: ${dialect}`;
}

/** The dialect that one of our own exports names in its first line. */
export function declaredDialect(text: string): DialectId | undefined {
  const firstLine = text.slice(0, 100).trimStart().split('\n')[0]?.trim();
  return dialectIds.find((id) => firstLine === scriptHeader(id));
}

/** Plain standard SQL counts as PostgreSQL. */
export function detectDialect(text: string): DialectId {
  const head = text.slice(0, sampleLength);
  const written =
    text.length > sampleLength
      ? `${head}\n${text.slice(Math.max(sampleLength, text.length - sampleLength / 4))}`
      : head;
  const sample = written.replace(commentsAndText, (match) => (match.startsWith("'") ? "''" : ' ')).replace(/\s+/g, ' ');
  const found = declaredDialect(text) ?? signs.find(([, sign]) => sign.test(sample))?.[0] ?? 'postgres';
  // MaxCompute's DDL is Hive's, with one more type and its own storage.
  const maxcompute =
    found === 'hive' && (/[\w`] datetime ?(?:[,)]|comment\b|not\b)/i.test(sample) || /'oss:\/\//.test(written));
  return maxcompute && !declaredDialect(text) ? 'maxcompute' : found;
}
