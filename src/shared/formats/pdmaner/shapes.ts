import { z } from 'zod';

// Only what is named here is read, which leaves out connections, their passwords and script templates.

const text = z
  .union([z.string(), z.number(), z.boolean()])
  .nullish()
  .transform((value) => String(value ?? '').trim());
const flag = z
  .unknown()
  .optional()
  .transform((value) => value === true || value === 'true' || undefined);
const coordinate = z.coerce.number().catch(NaN);

function list<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

const fieldFlags = { notNull: flag, autoIncrement: flag, defaultValue: text, type: text };
const end2 = z.object({ entity: text, field: text });

export const version2 = z.object({
  modules: z.array(
    z.object({
      name: text,
      chnname: text,
      entities: list(
        z.object({
          title: text,
          chnname: text,
          remark: text,
          fields: list(z.object({ name: text, chnname: text, remark: text, pk: flag, ...fieldFlags })),
          indexs: list(z.object({ name: text, isUnique: flag, fields: list(text) })),
        }),
      ),
      associations: list(z.object({ relation: text, from: end2, to: end2 })),
      graphCanvas: z.object({ nodes: list(z.object({ title: text, x: coordinate, y: coordinate })) }).nullish(),
    }),
  ),
  dataTypeDomains: z
    .object({
      datatype: list(z.object({ code: text, apply: z.record(z.string(), z.object({ type: text })).nullish() })),
      database: list(z.object({ code: text, defaultDatabase: flag })),
    })
    .nullish(),
});

const named = { id: text, defKey: text, defName: text, comment: text };
const size = { len: text, scale: text };
const end4 = z.object({ cell: text, port: text }).nullish();

export const version4 = z.object({
  entities: z.array(
    z.object({
      ...named,
      fields: list(z.object({ ...named, ...size, ...fieldFlags, primaryKey: flag, domain: text, baseType: text })),
      indexes: list(
        z.object({ defKey: text, unique: flag, fields: list(z.object({ fieldDefKey: text, ascOrDesc: text })) }),
      ),
      correlations: list(z.object({ myField: text, refEntity: text, refField: text, myRows: text, refRows: text })),
    }),
  ),
  views: list(z.object(named)),
  domains: list(z.object({ ...named, ...size, applyFor: text })),
  dataTypeMapping: z.object({ mappings: list(z.record(z.string(), z.unknown())) }).nullish(),
  profile: z
    .object({
      default: z.object({ db: text }).nullish(),
      dataTypeSupports: list(
        z.union([z.string().transform((defKey) => ({ id: '', defKey })), z.object({ id: text, defKey: text })]),
      ),
    })
    .nullish(),
  diagrams: list(
    z.object({
      ...named,
      canvasData: z
        .object({
          cells: list(
            z.object({
              id: text,
              shape: text,
              originKey: text,
              position: z.object({ x: coordinate, y: coordinate }).nullish(),
              relation: text,
              source: end4,
              target: end4,
            }),
          ),
        })
        .nullish(),
    }),
  ),
});
