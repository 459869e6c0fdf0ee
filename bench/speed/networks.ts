import { csgatNetwork } from '../../src/main/engine/kinds/csgat';
import { fmlgNetwork } from '../../src/main/engine/kinds/fmlg';
import type { Network } from '../../src/main/engine/kinds/network';
import { tmllgcnNetwork } from '../../src/main/engine/kinds/tmllgcn';

/** Those that have a peer in bench/pytorch. */
export const NETWORKS: Record<string, Network> = { fmlg: fmlgNetwork, csgat: csgatNetwork, tmllgcn: tmllgcnNetwork };
