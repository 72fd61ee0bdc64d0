export const lineageApi = {};
