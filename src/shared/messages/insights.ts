export const insights = {
  oneEventAlready: 'These articles are in one event already.',
  splitOneEvent: 'These articles are in different events. Split one event at a time.',
  nothingToSplit: 'That would leave the event empty. Choose only the flashes that do not belong in it.',
} as const;
