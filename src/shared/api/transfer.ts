export const transferApi = {};
