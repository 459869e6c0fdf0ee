import { t } from 'i18next';
import { useLayoutEffect, useRef } from 'react';
import { DAILY_VIEWS, VIEWS, type View } from '../../shared/bridge';

/** Each command's keys. `mod` is Ctrl, or ⌘ on a Mac. */
export const KEYS = {
  moving: {
    next: ['j', 'ArrowDown'],
    previous: ['k', 'ArrowUp'],
    pageDown: ['PageDown'],
    pageUp: ['PageUp'],
    first: ['Home'],
    last: ['End'],
    scroll: [' '],
    nextFlash: [']'],
    previousFlash: ['['],
    open: ['Enter'],
    back: ['Backspace'],
    search: ['/'],
    find: ['mod+f'],
  },
  tagging: {
    accept: ['a'],
    reject: ['r'],
    nextTag: ['l', 'ArrowRight'],
    previousTag: ['h', 'ArrowLeft'],
    acceptAll: ['A'],
    rejectAll: ['R'],
    addTag: ['t'],
    removeTag: ['T'],
    markReviewed: ['Enter'],
    reopen: ['U'],
  },
  keeping: {
    star: ['s'],
    archive: ['e'],
    read: ['u'],
    writeNote: ['n'],
    original: ['o'],
    select: ['x'],
    selectAll: ['mod+a'],
    clear: ['Escape'],
    saveView: ['v'],
    report: ['p'],
    catchUp: ['C'],
  },
  events: {
    sort: ['w'],
    group: ['W'],
    more: ['+', '='],
    less: ['-'],
    join: ['J'],
    split: ['S'],
  },
  writing: {
    addToNote: ['m'],
    quote: ['q'],
    highlight: ['g'],
    copyPassage: ['c'],
  },
  general: {
    undo: ['z', 'mod+z'],
    redo: ['Z', 'mod+Z', 'mod+y'],
    palette: ['mod+k'],
    shortcuts: ['?', 'mod+/'],
    import: ['mod+o'],
    addFeed: ['mod+n'],
    addTopics: [],
    refresh: ['mod+r'],
    train: [],
    firstDraft: [],
    newLibrary: [],
    openLibrary: [],
    write: ['mod+Enter'],
  },
} satisfies Record<string, Record<string, string[]>>;

type Group = keyof typeof KEYS;
export type CommandName = { [Name in Group]: keyof (typeof KEYS)[Name] }[Group] | View;
export type Commands = Partial<Record<CommandName, (() => void) | false | undefined>>;

const keysByName = new Map<string, string[]>([
  ...Object.values(KEYS).flatMap((group) => Object.entries<string[]>(group)),
  ...DAILY_VIEWS.map((view, i): [string, string[]] => [view, [`mod+${i + 1}`]]),
]);

const offered: { current: Commands }[] = [];

/** Offers commands to the keyboard, the palette and the menus, for as long as the component is shown. */
export function useCommands(commands: Commands): void {
  const latest = useRef(commands);
  useLayoutEffect(() => void (latest.current = commands));
  useLayoutEffect(() => {
    offered.push(latest);
    return () => void offered.splice(offered.indexOf(latest), 1);
  }, []);
}

export const availableCommands = () =>
  new Map(
    offered.flatMap(({ current }) =>
      Object.entries(current).flatMap(([name, run]) => (run ? [[name as CommandName, run] as const] : [])),
    ),
  );

const isView = (name: CommandName): name is View => VIEWS.some((view) => view === name);

export const labelOf = (name: CommandName) =>
  isView(name) ? t('commands.goTo', { view: t(`views.${name}`) }) : t(`commands.${name}`);

const KEY_NAMES: Record<string, string> = {
  ArrowDown: '↓',
  ArrowUp: '↑',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
  ' ': 'Space',
  PageDown: 'PgDn',
  PageUp: 'PgUp',
};

export const keysOf = (name: CommandName) =>
  (keysByName.get(name) ?? []).map((key) =>
    key
      .replace(/(?<=^|\+)[A-Z]$/, 'Shift+$&')
      .replace(/(?<=^|\+)[a-z]$/, (letter) => letter.toUpperCase())
      .replace(/^.*$/, (whole) => KEY_NAMES[whole] ?? whole)
      .replace('mod+', navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+'),
  );

const within = (element: Element, selector: string) => element.closest(selector) !== null;

// Any key makes a clicked button look focused, and Enter would then press it again in place of reviewing the story.
let reachedByKeys: EventTarget | null = null;
window.addEventListener('focusin', ({ target }) => {
  reachedByKeys = (target as Element).matches(':focus-visible') ? target : null;
});

/** Whether the focused control has its own use for the key. */
function isTaken(key: string, focused: Element): boolean {
  if (within(focused, '[role=dialog]:not(.with-keys *), [role=menu]')) return true;
  if (within(focused, 'input:not([type=checkbox]), textarea, select, [contenteditable]'))
    return !/^mod\+([fknor\d/]|Enter)$/.test(key);
  if (key === 'Enter' || key === ' ')
    return within(focused, 'button') ? focused === reachedByKeys : within(focused, 'a, summary, input');
  return /^(Arrow(Up|Down)|Page|Home|End)/.test(key) && within(focused, '.reader');
}

function runCommandFor(event: KeyboardEvent): void {
  if (event.isComposing || event.altKey || event.defaultPrevented) return;
  // Caps Lock must not turn one decision into a decision on every suggestion.
  const plain = /^[a-z]$/i.test(event.key)
    ? event.shiftKey
      ? event.key.toUpperCase()
      : event.key.toLowerCase()
    : event.key;
  const key = `${event.ctrlKey || event.metaKey ? 'mod+' : ''}${plain}`;
  if (isTaken(key, event.target as Element)) return;
  // Of two commands with one key, that of a dialog over the view was offered last.
  const [name, run] = [...availableCommands()].findLast(([own]) => keysByName.get(own)?.includes(key)) ?? [];
  if (!name || !run) return;
  event.preventDefault();
  if (!(name in KEYS.general) && event.target instanceof HTMLButtonElement) event.target.blur();
  // A held key must not decide on stories that nobody has seen.
  if (!event.repeat || name in KEYS.moving) run();
}

window.addEventListener('keydown', runCommandFor);
// A button answers these two keys itself before they bubble up, even if it was only clicked.
window.addEventListener(
  'keydown',
  (event) => {
    if (!(event.target instanceof HTMLButtonElement) || !['Enter', ' '].includes(event.key)) return;
    runCommandFor(event);
    if (event.defaultPrevented) event.stopPropagation();
  },
  { capture: true },
);

window.tagwire.listen((event) => {
  if (event.type !== 'command') return;
  const typing = document.activeElement?.matches('input, textarea, [contenteditable]');
  if (typing && (event.command === 'undo' || event.command === 'redo')) document.execCommand(event.command);
  else availableCommands().get(event.command)?.();
});
