type Period = [string, string];

/** Whether the earlier period ends before the later begins. Only their outer ends may be left open. */
export const areInOrder = ([start, end]: Period, [laterStart, laterEnd]: Period) =>
  end !== '' && start <= end && end < laterStart && (laterEnd === '' || laterStart <= laterEnd);
