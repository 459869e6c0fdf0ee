export const LEARNING_FORMAT_5 = '';
