// Runs before each test file, so that no test, and no process that it starts, reaches the developer's own data, log or keychain.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'tagwire-data-'));
Object.assign(process.env, { TAGWIRE_DATA: folder, TAGWIRE_KEYCHAIN: 'off' });
afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
