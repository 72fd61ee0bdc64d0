export const mappingsApi = {};
