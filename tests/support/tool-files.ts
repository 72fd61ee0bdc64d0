const pointer = (collection, kind, id) => `<c:${collection}><o:${kind} Ref="${id}"/></c:${collection}>`;
const symbol = (table, rect) =>
  `<o:TableSymbol Id="s${table}"><a:Rect>${rect}</a:Rect>${pointer('Object', 'Table', table)}</o:TableSymbol>`;
export const depotPdm = `<?xml version="1.0" encoding="UTF-8"?>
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

export const version2 = {
  modules: [
    {
      name: 'depot',
      chnname: '仓库',
      entities: [
        {
          title: 'hub',
          chnname: '枢纽',
          remark: 'Hubs',
          fields: [{ name: 'id', chnname: '编号', type: 'Key', pk: true }],
        },
        {
          title: 'leg',
          fields: [{ name: 'hub_id', type: 'Key', remark: 'From', defaultValue: "'PVG'" }],
          indexs: [{ name: 'by_hub', isUnique: true, fields: ['hub_id'] }],
        },
      ],
      associations: [
        { relation: '0,n:1', from: { entity: 'leg:1', field: 'hub_id' }, to: { entity: 'hub', field: 'id' } },
      ],
      graphCanvas: {
        nodes: [
          { title: 'hub', x: 0, y: 0 },
          { title: 'leg', x: 400, y: 200 },
        ],
      },
    },
  ],
  dataTypeDomains: {
    database: [{ code: 'ORACLE' }, { code: 'MYSQL', defaultDatabase: true }],
    datatype: [{ code: 'Key', apply: { MYSQL: { type: 'VARCHAR(32)' } } }],
  },
  profile: { dbs: [{ properties: { password: 'hunter2' } }] },
};

/** Early CHINER projects refer to things by their codes; later ones by ids. */
export function version4(key) {
  const named = (defKey) => ({ defKey, ...(key(defKey) !== defKey && { id: key(defKey) }) });
  const port = (cell, field) => ({ cell, port: `${key(field)}%in` });
  return {
    profile: {
      default: { db: key('MYSQL') },
      dataTypeSupports: key('MYSQL') === 'MYSQL' ? ['MYSQL'] : [named('MYSQL')],
    },
    dbConn: [{ properties: { password: 'hunter2' } }],
    domains: [{ ...named('Key'), applyFor: key('string'), len: 32, scale: '' }],
    dataTypeMapping: { mappings: [{ ...named('string'), [key('MYSQL')]: 'VARCHAR' }] },
    entities: [
      {
        ...named('hub'),
        defName: '枢纽',
        comment: 'Hubs',
        fields: [{ ...named('id'), defName: '编号', domain: key('Key'), primaryKey: true }],
        indexes: [{ defKey: 'pk', unique: true, fields: [{ fieldDefKey: key('id') }] }],
      },
      {
        ...named('leg'),
        fields: [{ ...named('hub_id'), type: 'VARCHAR', len: 32, comment: 'From', defaultValue: 'PVG' }],
        indexes: [{ defKey: 'by_hub', unique: true, fields: [{ fieldDefKey: key('hub_id'), ascOrDesc: 'A' }] }],
        correlations: [
          { myField: key('hub_id'), refEntity: key('hub'), refField: key('id'), myRows: 'n', refRows: '1' },
        ],
      },
    ],
    diagrams: [
      {
        defName: '仓库',
        canvasData: {
          cells: [
            { id: 'a', shape: 'table', originKey: key('hub'), position: { x: 0, y: 0 } },
            { id: 'b', shape: 'table', originKey: key('leg'), position: { x: 400, y: 200 } },
            { shape: 'erdRelation', relation: '1:n', source: port('a', 'id'), target: port('b', 'hub_id') },
          ],
        },
      },
    ],
  };
}
