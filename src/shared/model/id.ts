import { customAlphabet } from 'nanoid';

export type Id = string;

/** 83 random bits: teammates create ids apart, with no server to hand them out. */
export const newId: () => Id = customAlphabet('0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz', 14);
