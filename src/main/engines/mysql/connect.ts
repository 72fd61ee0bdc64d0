import type { Connect } from '../session.ts';

export const connect: Connect = () => Promise.reject(new Error('There is no mysql driver in this build.'));
