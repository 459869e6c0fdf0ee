/** Where some passages stand in an element's text, whatever its white space and however many elements they cross. */
export function passageRanges(holder: Element, passages: string[]): Range[] {
  if (passages.length === 0) return [];
  const places: [Node, number][] = [];
  let text = '';
  for (const part of holder.querySelectorAll('[data-text]')) {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      for (const { 0: character, index } of node.nodeValue!.matchAll(/\S/g)) {
        text += character;
        places.push([node, index]);
      }
    }
  }
  return passages.flatMap((passage) => {
    const wanted = passage.replaceAll(/\s/g, '');
    const start = text.indexOf(wanted);
    if (start < 0) return [];
    const [range, [node, offset]] = [new Range(), places[start + wanted.length - 1]!];
    range.setStart(...places[start]!);
    range.setEnd(node, offset + 1);
    return [range];
  });
}

/** The selected part of one of an element's texts. A selection that runs out of it, as a triple click's does, is cut. */
export function selectedPassage(holder: Element): { text: string; box: DOMRect } | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const selected = selection.getRangeAt(0);
  const parts = Array.from(holder.querySelectorAll('[data-text]')).filter((part) => selected.intersectsNode(part));
  const found = parts.map((part) => {
    const range = new Range();
    range.selectNodeContents(part);
    if (part.contains(selected.startContainer)) range.setStart(selected.startContainer, selected.startOffset);
    if (part.contains(selected.endContainer)) range.setEnd(selected.endContainer, selected.endOffset);
    // Only the selection itself knows that paragraphs are apart.
    const text = part.contains(selected.commonAncestorContainer) ? selection.toString() : range.toString();
    return { text: text.replaceAll(/\s+/g, ' ').trim(), box: range.getBoundingClientRect() };
  });
  return found.findLast(({ text }) => text);
}
