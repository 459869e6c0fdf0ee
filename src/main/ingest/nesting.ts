// What reads markup slows down with the square of its depth, or faster, so the depth is dealt with first.
import { Parser } from 'htmlparser2';
import { LIMITS } from '../../shared/limits';
import { Problem } from '../../shared/problem';

/** Blocks that lie deeper than this are set side by side. */
const DEEPEST_BLOCK = 40;
/** Room for the links and emphasis inside the deepest block. */
const DEEPEST_INLINE = DEEPEST_BLOCK + 4;
const BLOCK =
  /^(p|div|h[1-6]|ul|ol|li|dl|dt|dd|table|tbody|thead|tr|td|th|section|article|main|blockquote|pre|center|figure|form)$/;
const KEEPS_NAME = /^(p|h[1-6]|pre)$/;
const NOT_TEXT = /^(script|style|textarea|title|noscript|template|select|svg|iframe|object)$/;
const EMPTY = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;

/** Returns the depth, and refuses at once if it passes the limit. */
export function checkNesting(markup: string, xmlMode = false): number {
  let [depth, deepest] = [0, 0];
  const onopentagname = () => {
    if (++depth > LIMITS.nesting) throw new Problem('nestedTooDeep', { limit: LIMITS.nesting });
    deepest = Math.max(deepest, depth);
  };
  new Parser({ onopentagname, onclosetag: () => depth-- }, { xmlMode, decodeEntities: false }).end(markup);
  return deepest;
}

/** The same HTML with no deep nesting. Its text and its breaks between paragraphs stay. */
export function flattened(markup: string): string {
  if (checkNesting(markup) <= DEEPEST_INLINE) return markup;
  const pieces: string[] = [];
  /** The elements that are open in the result. */
  const written: { name: string }[] = [];
  /** For each element that is open in the original, its counterpart. */
  const read: ({ name: string } | undefined)[] = [];
  /** The depth in the original of the script or the like that is being left out. */
  let skippingFrom = Infinity;
  const closeTo = (depth: number) => {
    while (written.length > depth) pieces.push(`</${written.pop()!.name}>`);
  };
  new Parser(
    {
      onopentag(given, attributes) {
        const isDeep = written.length >= DEEPEST_BLOCK;
        const isBlock = BLOCK.test(given);
        if (isDeep && NOT_TEXT.test(given)) skippingFrom = Math.min(skippingFrom, read.length);
        if (read.length >= skippingFrom || (written.length >= DEEPEST_INLINE && !isBlock && !EMPTY.test(given))) {
          read.push(undefined);
          return;
        }
        if (isBlock) closeTo(DEEPEST_BLOCK);
        const element = { name: isDeep && isBlock && !KEEPS_NAME.test(given) ? 'div' : given };
        const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${value.replaceAll('"', '&quot;')}"`);
        pieces.push(`<${element.name}${pairs.join('')}>`);
        read.push(element);
        if (!EMPTY.test(given)) written.push(element);
      },
      ontext(text) {
        if (read.length <= skippingFrom) pieces.push(text);
      },
      onclosetag() {
        const element = read.pop();
        if (read.length === skippingFrom) skippingFrom = Infinity;
        const depth = element ? written.lastIndexOf(element) : -1;
        if (depth >= 0) closeTo(depth);
        else if (element && BLOCK.test(element.name) && pieces.at(-1) !== '<br>') pieces.push('<br>');
      },
    },
    { decodeEntities: false },
  ).end(markup);
  return pieces.join('');
}
