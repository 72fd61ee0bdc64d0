export const mirrorsApi = {};
