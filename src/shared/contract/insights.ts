export const insightCalls = {};
