export const reports = {
  formatUnsupported: '{{file}} must end in one of {{extensions}}.',
  tooManyRows: 'Excel takes at most {{limit}} rows. Narrow the search, or export as CSV.',
  briefingTooLong:
    'A briefing can hold {{limit}} stories. Narrow the search or the period, or export the data instead.',
  pdfFailed: 'The PDF could not be made: {{cause}}',
  unknownReport: 'There is no saved report “{{name}}”.',
  noLastReport: 'This report has not held a story yet, so there is nothing to write again.',
} as const;
