import type { Connect } from '../session.ts';

export const connect: Connect = () => Promise.reject(new Error('There is no maxcompute driver in this build.'));
