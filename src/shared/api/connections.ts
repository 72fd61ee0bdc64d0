export const connectionsApi = {};
