import { percent } from '../src/main/cli/text';
import type { ModelSummary } from '../src/shared/models';
import { seededRandom } from '../src/shared/random';
import { readCorpus, writeArticles } from './corpus';
import { runTagwire } from './product';
import { scratchFolder } from './scratch';
import { startTable } from './table';

const UNSEEN = { test: 2000, untagged: 20_000 };

/**
 * An article is a real flash's headline and first half, joined to the second half of another with the same first tag.
 * Each real tag is parted into several by the headline's first character.
 */
function generator(data: string, tags: number) {
  const flashes = readCorpus(data, 'cls_telegraph', 'train');
  const real = [...new Set(flashes.flatMap(({ labels }) => labels))];
  const fellows = new Map<string | undefined, string[]>(flashes.map(({ labels }) => [labels[0], []]));
  for (const { labels, body } of flashes) fellows.get(labels[0])!.push(body.slice(body.length / 2));
  const random = seededRandom(1);
  const draw = <T>(items: T[]) => items[Math.floor(random() * items.length)]!;
  let made = 0;
  return (count: number) =>
    Array.from({ length: count }, () => {
      const { title, body, labels } = draw(flashes);
      const partOf = (name: string) =>
        (title.codePointAt(0) ?? 0) % Math.ceil((tags - real.indexOf(name)) / real.length);
      return {
        id: String(made++),
        title,
        body: body.slice(0, body.length / 2) + draw(fellows.get(labels[0])!),
        labels: labels.map((name) => `${name} ${partOf(name) || 0}`),
      };
    });
}

export function benchScale({ data, articles, tags }: { data: string; articles: number; tags: number }): void {
  const [library, generate] = [scratchFolder(), generator(data, tags)];
  runTagwire(library, ['import', writeArticles(generate(articles)), '--split', 'train']);
  runTagwire(library, ['import', writeArticles(generate(UNSEEN.test)), '--split', 'test']);
  runTagwire(library, ['import', writeArticles(generate(UNSEEN.untagged).map(({ labels: _, ...article }) => article))]);
  const training = runTagwire(library, ['train', '--budget', 'quick']);
  const model = training.result as ModelSummary;
  const tagging = runTagwire(library, ['tag']);
  startTable(['Articles', 'Tags', 'Seconds', 'Engine’s peak MB', 'Command’s peak MB', 'Tagged a second', 'Micro-F1'])([
    model.trainArticles,
    model.metrics.labels.length,
    Math.round(training.seconds),
    model.peakMegabytes,
    Math.round(training.peakMegabytes),
    Math.round((tagging.result as { articles: number }).articles / tagging.seconds),
    percent(model.metrics.microF1),
  ]);
}
