/** Where the closing line of YAML front matter ends, or 0 without any. Blank lines may come before it. */
export function frontMatterEnd(text: string): number {
  const opening = /^\s*---[ \t]*\n/.exec(text)
  if (!opening) return 0
  const closing = /\n(?:---|\.\.\.)[ \t]*(?=\n|$)/g
  closing.lastIndex = opening[0].length - 1
  return closing.test(text) ? closing.lastIndex : 0
}
