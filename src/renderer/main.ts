import { api } from './api.ts';

document.body.textContent = (await api.app.state()).project?.name ?? 'Formwork';
