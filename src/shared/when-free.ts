const HELD = new Set(['EPERM', 'EACCES', 'EBUSY']);
const PATIENCE_MS = 3000;
const RETRY_MS = 20;

/** Windows will not rename or replace a file that is open elsewhere, and virus scanners and OneDrive open each new one for a moment. */
export function whenFree<T>(replace: () => T): T {
  for (const end = performance.now() + PATIENCE_MS; ;) {
    try {
      return replace();
    } catch (error) {
      const isHeld = process.platform === 'win32' && HELD.has((error as NodeJS.ErrnoException).code ?? '');
      if (!isHeld || performance.now() > end) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}
