import './ui/base.css';
import { mount } from 'svelte';
import App from './shell/App.svelte';
import { registerFeatures, type Feature } from './state/features.ts';
import { session } from './state/session.svelte.ts';

registerFeatures(Object.values(import.meta.glob<Feature>('./*/feature.ts', { eager: true, import: 'default' })));
void session.start();
mount(App, { target: document.body });
