// What calls for work. Triggers queue it in the very transaction that changes a fact, so no caller can forget to.
import { STARTERS } from '../../../shared/models';

/** In the order in which an article passes them. The names are stored. */
export const STAGE_NAMES = ['mentions', 'events', 'suggestions', 'rules', 'alerts'] as const;
export type StageName = (typeof STAGE_NAMES)[number];

/** Events are found among neighbours in time, which a file may give in any order. */
export const worksByTime = (stage: StageName) => stage === 'events';

const ACTIVE_MODEL = "(SELECT value FROM settings WHERE name = 'activeModel')";
const STARTER_IDS = `(${STARTERS.map((id) => `'${id}'`).join()})`;
/** Only a term such as `is:starred` can start or stop matching while the text stays the same. */
const HAS_FIELD = "query GLOB '*[:：]*'";
const RULES_READ_FIELDS = `EXISTS (SELECT 1 FROM rules WHERE ${HAS_FIELD})`;

const IS_STEERED = "EXISTS (SELECT 1 FROM tags WHERE must_match || must_not_match != '')";

/** A stage that is not in use gets no rows. Whatever puts it to use starts a sweep. */
const IN_USE: Record<StageName, string> = {
  mentions: 'EXISTS (SELECT 1 FROM companies)',
  suggestions: `${ACTIVE_MODEL} IS NOT NULL`,
  rules: 'EXISTS (SELECT 1 FROM rules)',
  events: '1',
  alerts: 'EXISTS (SELECT 1 FROM saved_views WHERE notify)',
};

const queue = (stage: StageName, article: string, importId = "''") => `
  INSERT INTO pending (stage, import_id, article_id, time)
  SELECT '${stage}', ${importId}, ${article}, ${worksByTime(stage) ? 'coalesce(new.published, new.added_at)' : 'NULL'} WHERE ${IN_USE[stage]}
  ON CONFLICT DO UPDATE SET revision = revision + 1, is_set_aside = 0, time = excluded.time;`;

/** Starts a sweep from the newest article for each `scope` that `scopes` selects, or sends one back there. */
export const sweepSql = (stage: StageName, scopes = "SELECT '' AS scope") => `
  INSERT INTO sweeps (stage, scope, cursor)
  SELECT '${stage}', scope, newest FROM (${scopes}), (SELECT id AS newest FROM articles ORDER BY id DESC LIMIT 1) WHERE true
  ON CONFLICT DO UPDATE SET cursor = excluded.cursor, revision = revision + 1;`;

const ofArticle = (stage: StageName) => (row: string) => queue(stage, `${row}.article_id`);
const ofRule = (row: string) => sweepSql('rules', `SELECT coalesce(${row}.tag_id, ${row}.mark) AS scope`);
const ofCompany = (row: string) =>
  sweepSql(
    'mentions',
    // A long list of companies makes one sweep for them all.
    `SELECT iif((SELECT count(*) FROM sweeps WHERE stage = 'mentions') > 20, '',
       json_object('name', ${row}.name, 'aliases', json(${row}.aliases), 'tickers', json(${row}.tickers))) AS scope`,
  );
/** A plain word in any rule may stand for a company. */
const ofAllRules = () => sweepSql('rules', 'SELECT DISTINCT coalesce(tag_id, mark) AS scope FROM rules');
const ofFieldRules = () =>
  sweepSql('rules', `SELECT DISTINCT coalesce(tag_id, mark) AS scope FROM rules WHERE ${HAS_FIELD}`);
/** A dismissal holds for the whole story. */
const ofStoryMentions = (row: string) => `
  INSERT INTO pending (stage, import_id, article_id)
  SELECT 'mentions', '', id FROM articles WHERE story = (SELECT story FROM articles WHERE id = ${row}.article_id)
  ON CONFLICT DO UPDATE SET revision = revision + 1, is_set_aside = 0;`;
const ofModel = () => sweepSql('suggestions');

const isInUse = (row: string) =>
  `(${row}.model_id = ${ACTIVE_MODEL} OR ${row}.model_id IN ${STARTER_IDS} AND ${ACTIVE_MODEL} IN ${STARTER_IDS})`;

type ForRow = (row: 'old' | 'new') => string;
const always: ForRow = () => '1';

const trigger = (event: string, table: string, when: string, body: string) =>
  `AFTER ${event} ON main.${table} WHEN ${when} BEGIN ${body} END`;

const onInsert = (table: string, body: ForRow, when = always) => trigger('INSERT', table, when('new'), body('new'));

const onDelete = (table: string, body: ForRow, when = always) => trigger('DELETE', table, when('old'), body('old'));

function onUpdate(table: string, columns: string[], body: ForRow, when = always): string {
  const differs = columns.map((column) => `old.${column} IS NOT new.${column}`).join(' OR ');
  return trigger(`UPDATE OF ${columns.join()}`, table, `(${differs}) AND ${when('new')}`, body('new'));
}

const onAnyChange = (table: string, columns: string[], body: ForRow, when = always) => [
  onInsert(table, body, when),
  onDelete(table, body, when),
  ...(columns.length > 0 ? [onUpdate(table, columns, body, when)] : []),
];

// prettier-ignore
const SEARCHED_COLUMNS = [
  'source_id', 'published', 'updated_at', 'reviewed_through', 'split', 'read_at', 'starred_at', 'archived_at', 'note',
];
const ITS_IMPORT = "coalesce(new.import_id, '')";

const TRIGGERS = [
  onInsert('articles', () => STAGE_NAMES.map((stage) => queue(stage, 'new.id', ITS_IMPORT)).join('')),
  // An alert that still waits for the article's arrival serves for its edit too.
  onUpdate('articles', ['text_hash'], () =>
    STAGE_NAMES.map((stage) => queue(stage, 'new.id', stage === 'alerts' ? ITS_IMPORT : undefined)).join(''),
  ),
  onDelete(
    'articles',
    () => `DELETE FROM pending WHERE stage IN (${STAGE_NAMES.map((stage) => `'${stage}'`).join()})
      AND import_id IN ('', old.import_id) AND article_id = old.id;`,
  ),

  ...onAnyChange('companies', ['name', 'aliases', 'tickers'], (row) => ofCompany(row) + ofAllRules()),
  onUpdate('companies', ['name', 'aliases', 'tickers', 'dismissed_phrases'], () => ofCompany('old')),
  ...onAnyChange('dismissed_mentions', [], ofStoryMentions),

  // A reviewed article is not scored, so one whose review is taken back has to be.
  onUpdate(
    'articles',
    ['reviewed_through'],
    () => queue('suggestions', 'new.id'),
    () => 'coalesce(new.reviewed_through, -1) < old.reviewed_through',
  ),
  ...onAnyChange('settings', ['value'], ofModel, (row) => `${row}.name = 'activeModel'`),
  ...onAnyChange('model_tags', ['tag_id', 'shift'], ofModel, isInUse),
  onUpdate('tags', ['must_match', 'must_not_match'], () => ofModel() + sweepSql('rules', 'SELECT new.id AS scope')),
  ...onAnyChange('mentions', [], ofArticle('suggestions'), () => IS_STEERED),

  ...onAnyChange('rules', ['tag_id', 'mark', 'query'], ofRule),
  onUpdate('rules', ['tag_id', 'mark'], () => ofRule('old')),
  onUpdate(
    'articles',
    SEARCHED_COLUMNS,
    () => queue('rules', 'new.id'),
    () => RULES_READ_FIELDS,
  ),
  ...onAnyChange('decisions', ['confirmed'], ofArticle('rules'), () => RULES_READ_FIELDS),
  ...onAnyChange('suggestions', ['confidence'], ofArticle('rules'), () => RULES_READ_FIELDS),
  ...onAnyChange('mentions', [], ofArticle('rules')),
  // These change what the names and dates in a query stand for.
  ...onAnyChange('tags', ['key'], ofFieldRules),
  ...onAnyChange('former_names', ['position'], ofFieldRules),
  ...onAnyChange('feeds', ['folder'], ofFieldRules),
  onUpdate('sources', ['name'], ofFieldRules),
  ...onAnyChange('settings', ['value'], ofFieldRules, (row) => `${row}.name = 'timeZone'`),
];

/** They last as long as the connection, so that a new stage needs no migration. */
export const PIPELINE_TRIGGERS = TRIGGERS.map((sql, i) => `CREATE TEMP TRIGGER pipeline_${i} ${sql};`).join('\n');
