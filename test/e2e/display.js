import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Where the display is virtual, gives each worker its own, so that no two share a focus, a pointer or a clipboard. */
export async function withOwnDisplay(run) {
  if (!process.env.TAGWIRE_VIRTUAL_DISPLAY) return run({});
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const ended = once(server, 'exit');
  const [number] = await Promise.race([once(server.stdout, 'data'), ended.then(() => [])]);
  if (!number) throw new Error('Xvfb did not start.');
  await run({ DISPLAY: `:${String(number).trim()}` });
  server.kill();
  await ended;
}
