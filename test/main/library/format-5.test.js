import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { releasedLibrary } from '../../support/released-library';

test('a library of format 5 keeps its notes, events, descriptions and steering, also when tagged again', async () => {
  const { api, inside } = releasedLibrary(5);
  async function expectItsAnswers() {
    for (const { call, request, answer } of JSON.parse(readFileSync(inside('answers.json'), 'utf8')))
      expect(await api[call](request), JSON.stringify([call, request])).toMatchObject(answer);
  }
  await expectItsAnswers();
  await api.tag({});
  await expectItsAnswers();
});
