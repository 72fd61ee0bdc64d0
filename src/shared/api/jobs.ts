export const jobsApi = {};
