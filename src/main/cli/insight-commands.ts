import type { Command } from 'commander';
import type { Run } from './session';

export function addInsightCommands(_program: Command, _run: Run): void {}
