export const triage = {
  unknownTag: 'There is no tag “{{tag}}”.',
  tagExists: 'There is already a tag “{{tag}}”. Merge the two instead.',
  unknownCompany: '“{{name}}” is not on the watchlist.',
  cannotUndo: 'That cannot be undone, because its articles or tags have changed since.',
  taggingPaused: 'The change has been made, and the tagging that follows from it is paused.',
  taggingElsewhere:
    'Another Tagwire is tagging this library, and has stopped making progress. Let it go on, or end it.',
  emptyRule: 'A rule needs something to look for. This query would match every article.',
  notAllTagged: 'Some articles are still waiting for their tags. {{cause}}',
  articlesSetAside:
    'Tagging failed three times on {{count}} of the articles, so they were set aside. They can still be read and searched, and the log says what went wrong.',
} as const;
