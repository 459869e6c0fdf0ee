// What a row says that a person has decided about its article.
import type { IncomingArticle } from '../../../shared/articles';
import { isBlank } from '../../../shared/cells';
import { Problem } from '../../../shared/problem';
import { balanceOf } from './annotators';
import { guessByName, type Field } from './column-names';
import { cellOf } from './columns';
import { PRODIGY_ANSWER, USUAL_QUESTION } from './labelling-tools';
import type { Row } from './table';
import { verdictsIn, type TagStyle, type Verdicts } from './tag-cells';

const YES = /^(1|1[.,]0+|true|yes|y|x|是|[★⭐✓✔√]\uFE0F?|wahr|vrai)$/i;
const NO = /^(0|0[.,]0+|false|no|n|否|☆|falsch|faux)$/i;

/** Null where the cell is blank, and undefined where it is neither a yes nor a no. */
export function yesOrNo(cell: unknown): boolean | null | undefined {
  if (cell === '0' || cell === '1') return cell === '1';
  if (isBlank(cell)) return null;
  const text = typeof cell === 'object' ? '' : String(cell as string).trim();
  return YES.test(text) || (NO.test(text) ? false : undefined);
}

function markIn(cell: unknown, field: string): boolean | undefined {
  const mark = yesOrNo(cell);
  if (mark === undefined) throw new Problem('rowBadField', { field });
  return mark ?? undefined;
}

/** In a column that is named after one tag, a yes or a no is about that tag. */
function verdictsOfColumn({ header, cells }: Row, column: number, style: TagStyle): Verdicts | null {
  const found = verdictsIn(cells[column], style);
  const name = header.names[column]!.trim();
  const answers = found?.confirmed ?? [];
  const areYesOrNo = answers.length > 0 && answers.every((answer) => /^(yes|no|true|false|是|否)$/i.test(answer));
  if (!areYesOrNo || guessByName(name) || USUAL_QUESTION.test(name)) return found;
  const balance = balanceOf(answers.map((answer) => YES.test(answer)));
  return { confirmed: balance > 0 ? [name] : [], rejected: balance < 0 ? [name] : [], isComplete: false };
}

/** Prodigy asks whether the tags are right. Only a choice among its options speaks for the other tags too. */
function answered(row: Row, asked: Verdicts): Verdicts {
  const cell = cellOf(row, 'answer');
  const answer = isBlank(cell) ? 'ignore' : PRODIGY_ANSWER.exec(String(cell).trim())?.[0].toLowerCase();
  if (!answer) throw new Problem('rowBadField', { field: 'answer' });
  const isChoice =
    row.header.fields.get('tags')?.some((column) => /^accept$/i.test(row.header.names[column]!.trim())) ?? false;
  if (answer === 'accept') return { ...asked, isComplete: asked.isComplete && isChoice };
  return { confirmed: [], rejected: answer === 'reject' ? asked.confirmed : [], isComplete: false };
}

function tagsOf(row: Row, style: TagStyle): Verdicts {
  const found = (row.header.fields.get('tags') ?? []).flatMap((column) => verdictsOfColumn(row, column, style) ?? []);
  const all = {
    confirmed: found.flatMap(({ confirmed }) => confirmed),
    rejected: found.flatMap(({ rejected }) => rejected),
    isComplete: found.some(({ isComplete }) => isComplete),
  };
  return row.header.fields.has('answer') ? answered(row, all) : all;
}

type Decisions = Pick<IncomingArticle, 'confirmed' | 'rejected' | 'undecided' | 'reviewed' | 'starred' | 'archived'>;

export function decisionsOf(row: Row, style: TagStyle): Decisions {
  const { header, cells } = row;
  const flagged = { yes: [] as string[], no: [] as string[], blank: [] as string[] };
  for (const column of header.flags) {
    const name = header.names[column]!.trim();
    const flag = markIn(cells[column], name);
    flagged[flag ? 'yes' : flag === false ? 'no' : 'blank'].push(name);
  }
  const mark = (field: Field) => markIn(cellOf(row, field), field);
  const listed = (field: Field) => verdictsIn(cellOf(row, field), style)?.confirmed;
  const tags = tagsOf(row, style);
  const reviewed = mark('reviewed') ?? (header.flags.length > 0 ? flagged.blank.length === 0 : tags.isComplete);
  return {
    confirmed: [...tags.confirmed, ...flagged.yes],
    // On a reviewed article, a 0 says no more than the tag's absence.
    rejected: [...tags.rejected, ...(listed('rejected') ?? (reviewed ? [] : flagged.no))],
    undecided: reviewed ? (listed('undecided') ?? flagged.blank) : undefined,
    reviewed,
    starred: mark('starred'),
    archived: mark('archived'),
  };
}
