/** The id follows a library when it is moved, copied or restored, and leads to its passwords. */
export const GIVE_LIBRARY_ID = `
  INSERT OR IGNORE INTO settings (name, value) VALUES ('libraryId', lower(hex(randomblob(16))));
`;

/** `movePasswordsOut` has emptied the column by then. */
export const FEEDS_FORMAT_4 = `${GIVE_LIBRARY_ID}
  ALTER TABLE feeds DROP COLUMN password;
`;
