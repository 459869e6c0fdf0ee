import type { Library } from '../../db/library';

export function markUnwelcomed(library: Library, article: number): void {
  library.run('INSERT INTO unwelcomed VALUES (?)', article);
}

export const isUnwelcomed = (library: Library, article: number) =>
  Boolean(library.value('SELECT 1 FROM unwelcomed WHERE article_id = ?', article));

export const awaitingWelcome = (library: Library, source: number) =>
  library.column<number>('SELECT id FROM articles JOIN unwelcomed ON article_id = id WHERE source_id = ?', source);

export const markWelcomed = (library: Library, articles: number[]) =>
  library.writeInSlices(articles, (article) => library.run('DELETE FROM unwelcomed WHERE article_id = ?', article));
