export const quality = {
  tooFewToCheck:
    'The latest news has too few undecided suggestions of “{{tag}}” to check. Teach it more examples, or wait for more news.',
} as const;
