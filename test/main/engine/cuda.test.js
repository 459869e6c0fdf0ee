// The kernels for NVIDIA cards are made of TensorFlow's own ops, so its CPU kernels can check them.
// With TAGWIRE_TEST_GPU=1, a card that TensorFlow finds is used.
import * as tf from '@tensorflow/tfjs';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { startCudaKernels } from '../../../src/main/engine/backends/cuda';
import { nativeBackend } from '../../../src/main/engine/backends/native/execute';
import { startNative } from '../../../src/main/engine/backends/native/start';
import { csgatNetwork } from '../../../src/main/engine/kinds/csgat';
import { fmlgNetwork } from '../../../src/main/engine/kinds/fmlg';
import { trainableOf } from '../../../src/main/engine/kinds/network';
import { tmllgcnNetwork } from '../../../src/main/engine/kinds/tmllgcn';
import { uniform } from '../../../src/main/engine/nn/layers/initial-weights';
import { gatedPool } from '../../../src/main/engine/nn/ops/gated-pool';
import { biGru, biLstm } from '../../../src/main/engine/nn/ops/recurrence';
import { Learner, freshState } from '../../../src/main/engine/nn/training/learner';
import { hasNative } from '../../support/backends';
import { checkOp, nested, random } from '../../support/check-op';
import * as layers from '../../support/plain-layers';
import { plainBiGru } from '../../support/plain-fmlg';

const lengths = Int32Array.of(4, 1, 3, 2, 4);

const checkRecurrence = (op, gates, plain) =>
  checkOp(
    [nested([5, 4, 3]), nested([2, 3, 5 * gates]), nested([2, 5, 5 * gates]), nested([2, 4, 5])],
    (x, input, state, bias) => op(x, lengths, { input, state, bias }),
    (x, ...weights) =>
      x.map((tokens, article) => {
        const states = plain(tokens.slice(0, lengths[article]), ...weights);
        return tokens.map((_, step) => states[step] ?? Array(10).fill(0));
      }),
  );

const checkGatedPool = () =>
  checkOp(
    [nested([5, 4, 5], () => 4 * random() - 1), nested([9], () => random() - 0.2), nested([3], random)],
    (maps, taps, bias) => gatedPool(maps, lengths, { taps, bias }),
    (maps, taps, bias) => maps.map((own, article) => layers.gatedPool(own.slice(0, lengths[article]), taps, bias)),
  );

describe.runIf(hasNative)('cuda’s kernels', () => {
  beforeAll(async () => {
    if (!process.env.TAGWIRE_TEST_GPU) process.env.CUDA_VISIBLE_DEVICES = '-1';
    startNative();
    expect(await startCudaKernels()).toBe(true);
  });
  afterEach(() => vi.restoreAllMocks());

  test('the two-way GRU', () => checkRecurrence(biGru, 3, plainBiGru));
  test('the two-way LSTM', () => checkRecurrence(biLstm, 4, layers.biLstm));
  test('gated pooling', checkGatedPool);

  test.each([
    ['GRU', biGru, 3, 15],
    ['LSTM', biLstm, 4, 0],
  ])('each further token costs the %s few ops, in both directions and with its gradient', (_, op, gates, expected) => {
    const weights = { input: tf.ones([2, 3, 5 * gates]), state: tf.ones([2, 5, 5 * gates]), bias: tf.ones([2, 4, 5]) };
    const ops = vi.spyOn(nativeBackend(), 'getInputTensorIds');
    const opsFor = (steps) => {
      ops.mockClear();
      tf.grad((x) => tf.sum(op(x, lengths, weights)))(tf.ones([5, steps, 3]));
      return ops.mock.calls.length;
    };
    expect(opsFor(9) - opsFor(8)).toBe(expected);
  });

  test.each([
    ['fmlg', fmlgNetwork],
    ['csgat', csgatNetwork],
    ['tmllgcn', tmllgcnNetwork],
  ])('%s learns with nothing read back, and leaves no tensor behind', async (_, network) => {
    const settings = { ...network.presets.default, dropout: 0, averaging: 0, learningRate: 1e-3 };
    const train = [5, 8, 2].map((length, article) => ({
      ids: Int32Array.from({ length }, (_own, i) => i + article),
      cells: Uint8Array.of(article % 2, 1 - (article % 2)),
    }));
    const vectors = (rows) => uniform([rows, settings.vectorSize], 1, random);
    const start = {
      settings,
      vectorSize: settings.vectorSize,
      labels: 2,
      train,
      random,
      labelVectors: () => vectors(2),
    };
    const state = freshState({ embedding: vectors(12), ...network.initialWeights(start) });
    const learner = new Learner(trainableOf(network, settings), settings, state, 1);
    learner.step(train, random);
    const [first, held] = [await learner.takeLoss(), tf.memory().numTensors];

    const backend = nativeBackend();
    const read = backend.readSync.bind(backend);
    vi.spyOn(backend, 'readSync').mockImplementation((id) => {
      // A tensor keeps its values only until TensorFlow has them.
      expect(backend.tensorMap.get(id).values).not.toBeNull();
      return read(id);
    });
    for (let step = 0; step < 4; step++) learner.step(train, random);
    vi.restoreAllMocks();
    expect((await learner.takeLoss()) / 4).toBeLessThan(first);
    expect(tf.memory().numTensors).toBe(held);
    learner.dispose();
  });

  test.each([
    ['has no kernel for an op', () => expect.unreachable()],
    ['gives wrong numbers', (outputs) => outputs.map((output) => tf.neg(output))],
  ])('where the card %s, the SIMD threads take over', async (_, fault) => {
    const backend = nativeBackend();
    const execute = backend.executeMultipleOutputs.bind(backend);
    vi.spyOn(backend, 'executeMultipleOutputs').mockImplementation((op, ...rest) =>
      op === 'BlockLSTMGradV2' ? fault(execute(op, ...rest)) : execute(op, ...rest),
    );
    expect(await startCudaKernels()).toBe(false);
    await checkRecurrence(biGru, 3, plainBiGru);
    await checkRecurrence(biLstm, 4, layers.biLstm);
    await checkGatedPool();
  });
});
