export const planningApi = {};
