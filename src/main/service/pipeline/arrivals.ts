import { chunks } from '../../../shared/chunks';
import type { ImportResult } from '../../../shared/importing';
import { messageOf } from '../../../shared/problem';
import { allOf } from '../../../shared/query/compose';
import { getTexts } from '../../library/triage/articles';
import { findMentions } from '../../library/insights/companies';
import { markWelcomed } from '../../library/sources/import/welcome-marks';
import { applyRules } from '../../library/triage/rules';
import { listViews } from '../../library/search/saved-views';
import { search } from '../../library/search';
import { getSetting } from '../../library/db/settings';
import { anyUnsettled } from '../../library/models/suggestions';
import type { Context } from '../runtime/context';
import type { JobControl } from '../runtime/jobs';
import { suggestTags } from '../models/tagging';

const BATCH = 5000;
const HEADLINE_CHARACTERS = 120;

type Tagging = Pick<ImportResult, 'tagged' | 'notes'>;

/** The articles stand whatever happens here, so a failure is only a note. */
async function tagArrivals(context: Context, control: JobControl, keys: number[]): Promise<Tagging> {
  const { library } = context;
  if (!getSetting(library, 'activeModel') || !anyUnsettled(library, keys)) return { tagged: 0, notes: [] };
  try {
    return { tagged: (await suggestTags(context, undefined, control, keys)).tagged, notes: [] };
  } catch (error) {
    return { tagged: 0, notes: [{ code: 'importNotTagged', values: { cause: messageOf(error) } }] };
  }
}

function tellOfMatches({ library, announce }: Context, keys: number[]): void {
  for (const { name, query } of listViews(library).filter(({ notify }) => notify)) {
    const stories = search(library, allOf(query, 'is:unread'), { keys, oneAStory: true });
    const [newest] = getTexts(library, stories.slice(0, 1));
    const headline = (newest?.title || newest?.body)?.slice(0, HEADLINE_CHARACTERS) ?? '';
    if (newest) announce({ type: 'matches', view: name, query, stories: stories.length, headline });
  }
}

/** All that follows when articles come or change, from a file or a feed: companies, tags, rules and notifications. */
export async function welcome(context: Context, control: JobControl, keys: number[]): Promise<Tagging> {
  if (keys.length === 0) return { tagged: 0, notes: [] };
  await findMentions(context.library, keys);
  const tagging = await tagArrivals(context, control, keys);
  for (const batch of chunks(keys, BATCH)) await applyRules(context.library, batch);
  tellOfMatches(context, keys);
  if (tagging.notes.length === 0) await markWelcomed(context.library, keys);
  return tagging;
}
