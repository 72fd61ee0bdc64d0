import { expect, test } from 'vitest';
import { withoutIds } from '#tests/support/ddl.ts';
import { importFile } from '#tests/support/sheets.ts';

const pointer = (collection, kind, id) => `<c:${collection}><o:${kind} Ref="${id}"/></c:${collection}>`;
const symbol = (table, rect) =>
  `<o:TableSymbol Id="s${table}"><a:Rect>${rect}</a:Rect>${pointer('Object', 'Table', table)}</o:TableSymbol>`;
const depot = `<?xml version="1.0" encoding="UTF-8"?>
<?PowerDesigner Name="depot" Target="ORACLE Version 11g" signature="PDM_DATA_MODEL_XML"?>
<Model xmlns:a="attribute" xmlns:c="collection" xmlns:o="object"><o:RootObject Id="o1"><c:Children><o:Model Id="o2">
<a:Name>depot</a:Name>
<c:PhysicalDiagrams><o:PhysicalDiagram Id="d"><a:Name>Diagram_1</a:Name><c:Symbols>
  ${symbol('hub', '((0,20000), (9000,30000))')}${symbol('leg', '((-30000,-9000), (-20000,0))')}
</c:Symbols></o:PhysicalDiagram></c:PhysicalDiagrams>
<c:References><o:Reference Id="r"><a:DeleteConstraint>2</a:DeleteConstraint>
  ${pointer('ParentTable', 'Shortcut', 'short')}${pointer('ChildTable', 'Table', 'leg')}
  <c:Joins><o:ReferenceJoin Id="j">${pointer('Object1', 'Column', 'id')}${pointer('Object2', 'Column', 'from')}</o:ReferenceJoin></c:Joins>
</o:Reference></c:References>
<c:Tables><o:Shortcut Id="short"><a:TargetID>HUB</a:TargetID></o:Shortcut>
<o:Table Id="leg"><a:Name>leg</a:Name><a:Code>leg</a:Code><c:Columns>
  <o:Column Id="from"><a:Code>hub_id</a:Code><a:DataType>NUMBER(9)</a:DataType><a:Mandatory>1</a:Mandatory></o:Column>
  <o:Column Id="at"><a:Code>left_at</a:Code><a:DataType>DATE</a:DataType><a:DefaultValue>SYSDATE</a:DefaultValue></o:Column></c:Columns>
  <c:Indexes><o:Index Id="i"><a:Code>by_time</a:Code><c:IndexColumns><o:IndexColumn Id="p">${pointer('Column', 'Column', 'at')}</o:IndexColumn></c:IndexColumns></o:Index>
  <o:Index Id="e"><a:Code>empty</a:Code></o:Index></c:Indexes>
</o:Table></c:Tables>
<c:Packages><o:Package Id="k"><c:Tables>
<o:Table Id="hub"><a:ObjectID>HUB</a:ObjectID><a:Name>枢纽</a:Name><a:Code>hub</a:Code><a:Comment>Driver&#39;s &lt;bay&gt;</a:Comment>
  <c:Columns><o:Column Id="id"><a:Code>id</a:Code><a:DataType>NUMBER(9)</a:DataType><a:Column.Mandatory>1</a:Column.Mandatory></o:Column></c:Columns>
  <c:Keys><o:Key Id="key">${pointer('Key.Columns', 'Column', 'id')}</o:Key></c:Keys>${pointer('PrimaryKey', 'Key', 'key')}
</o:Table></c:Tables></o:Package></c:Packages>
<c:DataSources><o:DataSource Id="x"><a:Password>hunter2</a:Password></o:DataSource></c:DataSources>
</o:Model></c:Children></o:RootObject></Model>`;

test('tables in packages, keys, references and positions', async () => {
  const imported = await importFile('depot.pdm', depot);
  expect(withoutIds(imported.model)).toMatchObject({
    hub: {
      displayName: '枢纽',
      comment: "Driver's <bay>",
      primaryKey: ['id'],
      columns: [{ notNull: true, type: { precision: 9 } }],
    },
    leg: {
      columns: [{ notNull: true }, { type: { kind: 'timestamp' }, default: { kind: 'now' } }],
      indexes: [{ name: 'by_time', parts: [{ columnId: 'left_at' }] }],
      foreignKeys: [{ tableId: 'hub', columnIds: ['hub_id'], onDelete: 'cascade' }],
    },
  });
  expect(imported.changes[0].document.nodes).toEqual([
    { id: imported.table('hub').id, x: 0, y: -600 },
    { id: imported.table('leg').id, x: -600, y: 0 },
  ]);
  expect(imported.messages).toEqual([expect.stringContaining('the index empty')]);
  expect(JSON.stringify(imported)).not.toContain('hunter2');
  expect((await importFile('depot.pdm', depot, { existing: imported.model })).unchanged).toBe(true);
});

test.each([
  ['binary', Uint8Array.of(0xff, 1, 2, 3), 'choose the XML format'],
  ['cut short', depot.slice(0, depot.indexOf('<c:Packages>')), 'damaged'],
  ['conceptual', depot.replace('"PDM_', '"CDM_'), 'not a physical model'],
])('a file that is %s is refused', (_, content, message) =>
  expect(importFile('depot.pdm', content)).rejects.toThrow(message),
);
