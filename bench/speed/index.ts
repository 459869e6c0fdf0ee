import { rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { environmentFor } from '../../src/main/engine/backends/environment';
import type { BackendName } from '../../src/shared/models';
import { scratchFolder } from '../scratch';
import { startTable } from '../table';
import { CASES, raceFor, type Result } from './cases';
import { NETWORKS } from './networks';
import { PEER_FOLDER, peerPython } from './python';
import { SAME_WITHIN, median, run } from './run';

interface Options {
  data: string;
  model: string[];
  case: string[];
  backend: BackendName[];
  torch: string[];
  python?: string;
  batches: number;
  rounds: number;
}

function contestants({ torch, backend: backends, python = peerPython() }: Options, race: string) {
  return [
    ...torch.map((device) => ({
      name: `PyTorch ${device}`,
      // With the engine's own allocator settings, so that the peer has the same advantage.
      run: () =>
        run<Result>(
          python,
          [join(PEER_FOLDER, 'race.py'), race, device, String(availableParallelism())],
          environmentFor(),
        ),
    })),
    ...backends.map((backend) => ({
      name: backend,
      run: () =>
        run<Result>(
          process.execPath,
          [join(import.meta.dirname, 'contestant.js'), race, backend],
          environmentFor(backend),
        ),
    })),
  ];
}

export function benchSpeed(options: Options): void {
  const scratch = scratchFolder();
  const race = join(scratch, 'race.json');
  const entrants = contestants(options, race);
  const bases = [options.torch.length - 1, options.torch.length].filter(
    (base) => base >= 0 && base < entrants.length - 1,
  );
  const ratios = bases.map((base) => `× ${entrants[base]!.name}`);
  const printRow = startTable([
    'Model',
    'Case',
    'Runs on',
    'Training /s',
    ...ratios,
    'Tagging /s',
    ...ratios,
    'Peak MB',
  ]);
  const devices = new Map<string, string>();
  try {
    for (const [kind, name] of options.model.flatMap((own) => options.case.map((other) => [own, other] as const))) {
      writeFileSync(race, JSON.stringify(raceFor(kind, CASES[name]!(NETWORKS[kind]!, options.data), options.batches)));
      // Contestants take turns, so that a slow spell of the machine falls on all of them.
      const rounds = Array.from({ length: options.rounds }, () => entrants.map((entrant) => entrant.run()));
      const figure = (entrant: number, key: 'training' | 'tagging' | 'peakMegabytes') =>
        median(rounds.map((round) => round[entrant]![key]));

      entrants.forEach((entrant, i) => {
        const [{ logits, device }, reference] = [rounds[0]![i]!, rounds[0]![0]!.logits];
        if (!reference.every((logit, cell) => Math.abs(logit - logits[cell]!) < SAME_WITHIN)) {
          throw new Error(`${entrant.name} and ${entrants[0]!.name} do not compute the same network.`);
        }
        devices.set(entrant.name, device);
        const speeds = (['training', 'tagging'] as const).flatMap((key) => [
          Math.round(figure(i, key)),
          ...bases.map((base) => (figure(i, key) / figure(base, key)).toFixed(2)),
        ]);
        printRow([kind, name, entrant.name, ...speeds, Math.round(figure(i, 'peakMegabytes'))]);
      });
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  console.log(`\n${[...devices].map(([name, device]) => `- ${name}: ${device}`).join('\n')}`);
}
