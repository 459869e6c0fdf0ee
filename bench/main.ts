import { Command } from 'commander';
import { addAccuracyCommands } from './commands/accuracy';
import { addLibraryCommands } from './commands/library';
import { addNetworkCommands } from './commands/networks';
import { addResourceCommands } from './commands/resources';
import { addTrainingCommands } from './commands/training';
import { addWindowCommands } from './commands/window';
import { scratchFolder } from './scratch';

const program = new Command('npm run bench --');
addAccuracyCommands(program);
addTrainingCommands(program);
addNetworkCommands(program);
addLibraryCommands(program);
addWindowCommands(program);
addResourceCommands(program);

// The product must not write to the developer's own log or keychain.
Object.assign(process.env, { TAGWIRE_DATA: scratchFolder(), TAGWIRE_KEYCHAIN: 'off' });

await program.parseAsync();
