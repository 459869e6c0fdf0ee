import { csgatNetwork } from '../../src/main/engine/models/csgat';
import { fmlgNetwork } from '../../src/main/engine/models/fmlg';
import type { Network } from '../../src/main/engine/models/network';
import { tmllgcnNetwork } from '../../src/main/engine/models/tmllgcn';

/** Those that have a peer in bench/pytorch. */
export const NETWORKS: Record<string, Network> = { fmlg: fmlgNetwork, csgat: csgatNetwork, tmllgcn: tmllgcnNetwork };
