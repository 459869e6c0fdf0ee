export const triage = {
  unknownTag: 'There is no tag “{{tag}}”.',
  tagExists: 'There is already a tag “{{tag}}”. Merge the two instead.',
  unknownCompany: '“{{name}}” is not on the watchlist.',
  cannotUndo: 'That cannot be undone, because its articles or tags have changed since.',
} as const;
