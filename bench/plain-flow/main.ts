// The peer: Svelte Flow used as its guide shows, with a node for each table and handles on each column.
import { SvelteFlow } from '@xyflow/svelte';
import '@xyflow/svelte/style.css';
import { mount } from 'svelte';
import TableNode from './TableNode.svelte';

window.showDiagram = ({ nodes, edges }) =>
  mount(SvelteFlow, {
    target: document.body,
    props: { nodes, edges, nodeTypes: { table: TableNode }, fitView: true, minZoom: 0.005 },
  });
