export const EVENTS_FORMAT_5 = '';
