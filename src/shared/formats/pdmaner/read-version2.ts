import type { z } from 'zod';
import { displayNameOf, withoutKeyIndex, type Draft } from '../drafts/draft.ts';
import { ToolModel } from '../drafts/tool-model.ts';
import { cardHeight } from '../../diagram/geometry.ts';
import { addRelation, type End } from './relations.ts';
import type { version2 } from './shapes.ts';

/** PDMan draws tables about two thirds the size of a card, and records their centres. */
const scale = 1.5;

/** PDMan 2, which refers to everything by name. */
export function readVersion2(file: string, { modules, dataTypeDomains }: z.output<typeof version2>): ToolModel {
  const databases = dataTypeDomains?.database ?? [];
  const database = (databases.find((one) => one.defaultDatabase) ?? databases[0])?.code ?? 'MYSQL';
  const types = new Map(dataTypeDomains?.datatype.map(({ code, apply }) => [code, apply?.[database]?.type]));
  const model = new ToolModel(file, database);
  const drafts = new Map<string, Draft>();

  for (const { title, chnname, remark, fields, indexs } of modules.flatMap((module) => module.entities)) {
    const primaryKey = fields.filter((field) => field.pk).map((field) => field.name);
    const indexes = indexs.map(({ name, isUnique, fields }) => ({
      name,
      unique: isUnique,
      parts: fields.map((column) => ({ column })),
    }));
    const draft: Draft = {
      name: title,
      fields: { displayName: displayNameOf(title, chnname), comment: remark || undefined },
      columns: fields.map(({ name, chnname, remark, type, pk, notNull, autoIncrement, defaultValue }) => ({
        name,
        ...model.type(types.get(type) || type, `${title}.${name}`),
        displayName: displayNameOf(name, chnname),
        comment: remark || undefined,
        notNull: notNull ?? pk,
        autoIncrement,
        default: model.default(defaultValue, `${title}.${name}`),
      })),
      primaryKey,
      indexes: withoutKeyIndex(indexes, primaryKey),
      foreignKeys: [],
      plainKeys: true,
    };
    model.add(draft);
    if (!drafts.has(title)) drafts.set(title, draft);
  }

  // A table that is drawn twice is titled `name:1` the second time.
  const find = (title: string): Draft | undefined => drafts.get(title) ?? drafts.get(title.replace(/:\d+$/, ''));
  for (const { name, chnname, associations, graphCanvas } of modules) {
    for (const { relation, from, to } of associations) {
      const rows = relation.split(':');
      const [one, other] = [from, to].map(({ entity, field }, at) => ({
        draft: find(entity),
        column: field,
        rows: rows[at],
      }));
      addRelation(one as End, other as End, model);
    }
    const nodes = (graphCanvas?.nodes ?? []).map(({ title, x, y }) => {
      const draft = find(title);
      return { draft, x: x * scale, y: y * scale - cardHeight(draft?.columns.length ?? 0) / 2 };
    });
    model.diagrams.push({ name: chnname || name || file, nodes });
  }
  return model;
}
