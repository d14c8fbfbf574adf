// Finds lines of `.stockpotignore` that read like globs, but that git would match with nothing that their writer meant.

/** Braces, extended globs, alternatives, quotes, and `**` at the start of a name. Git takes them for plain text. */
const globSyntax = /\{.*(?:,|\.\.).*\}|[@+!?*]\(.*\)|\||".*"|^\/\*\*[^/]/

export function hasGlobSyntax(pattern: string): boolean {
  return globSyntax.test(pattern.replace(/\\.|\[[^\]]+\]/g, '_'))
}

export function splitNegation(line: string): [negation: string, pattern: string] {
  const [, negation = '', pattern = ''] = /^(!(?!\())?(.*)$/s.exec(line.trim()) ?? []
  return [negation, pattern]
}

export function isGitSyntax(line: string): boolean {
  const [, pattern] = splitNegation(line)
  if (pattern === '' || line.trim().startsWith('#')) return true
  return !hasGlobSyntax(pattern) && !pattern.startsWith('./') && !/^\s|\t *$/.test(line)
}
