export const IMPORTS_FORMAT_4 = `
  -- Imports that have begun to write and not yet ended. A kill leaves its row behind.
  CREATE TABLE running_imports (id TEXT PRIMARY KEY) STRICT;
`;
