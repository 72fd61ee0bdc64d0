import type { AnyDocument, Collection } from '../../documents/collections.ts';
import { applyPatch, diffDocuments, valueAt, type Fields } from '../../documents/patch.ts';
import type { Connection } from '../../model/connection.ts';
import type { Options } from '../../model/table.ts';
import { withoutCredentials } from '../credentials.ts';
import { findNamed } from '../name-index.ts';

/** The fields that hold a connection's id in a project, and its name in a bundle. */
export const connectionFields: Partial<Record<Collection, string[]>> = { mapping: ['to', 'from'] };

const settings = new Set(['options', 'properties', 'parameters']);

/** Copies only what holds a secret. */
function withoutSecrets(value: unknown, inSettings = false): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => withoutSecrets(item, inSettings));
    return items.every((item, at) => item === value[at]) ? value : items;
  }
  const fields = value as Fields;
  if (inSettings && Object.values(fields).every((field) => typeof field === 'string')) {
    const { options, replaced } = withoutCredentials(fields as Options);
    return replaced.length > 0 ? options : value;
  }
  let copy: Fields | undefined;
  for (const key in fields) {
    const field = fields[key];
    if (typeof field !== 'object') continue;
    const clean = withoutSecrets(field, inSettings || settings.has(key));
    if (clean !== field) (copy ??= { ...fields })[key] = clean;
  }
  return copy ?? value;
}

function withConnections(
  collection: Collection,
  document: AnyDocument,
  find: (text: string) => string | undefined,
): AnyDocument {
  const patch = (connectionFields[collection] ?? []).flatMap((field) => {
    const text = valueAt(document, [field]);
    return typeof text === 'string' ? { path: [field], value: find(text) ?? text } : [];
  });
  return patch.length > 0 ? applyPatch(document, patch) : document;
}

/** A document as it travels: with no secrets, and with connections by name. */
export function toPortable(collection: Collection, document: AnyDocument, connections: Connection[]): AnyDocument {
  const named = withConnections(collection, document, (text) => connections.find(({ id }) => id === text)?.name);
  return withoutSecrets(named) as AnyDocument;
}

export function holdsSecrets(document: AnyDocument): boolean {
  return withoutSecrets(document) !== document;
}

/** What `local` kept to itself stays, unless the merge changed that very field. */
export function toLocal(
  collection: Collection,
  merged: AnyDocument,
  local: AnyDocument | undefined,
  connections: Connection[],
): AnyDocument {
  const portable = local && toPortable(collection, local, connections);
  const document =
    local && portable && portable !== local ? applyPatch(local, diffDocuments(portable, merged)) : merged;
  return withConnections(collection, document, (text) => findNamed(connections, text)?.id);
}
