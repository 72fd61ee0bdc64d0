export const copyApi = {};
