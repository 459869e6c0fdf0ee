export const TRIAGE_FORMAT_5 = '';
