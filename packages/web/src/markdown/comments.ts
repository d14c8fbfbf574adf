import { codeRanges, frontMatterEnd, type Range } from '@stockpot/core'

/** The spans of `%%comments%%`, which may cross blocks. One that starts a line and is never closed runs to the end. */
export function commentRanges(text: string): Range[] {
  if (!text.includes('%%')) return []
  const code = codeRanges(text)
  const comments: Range[] = []
  let next = 0
  const signAfter = (start: number): number => {
    for (let at = text.indexOf('%%', start); at !== -1; at = text.indexOf('%%', at + 2)) {
      while ((code[next]?.to ?? Infinity) <= at) next++
      if ((code[next]?.from ?? Infinity) > at && text[at - 1] !== '\\') return at
    }
    return -1
  }
  for (let from = signAfter(frontMatterEnd(text)); from !== -1; ) {
    const close = signAfter(from + 2)
    const startsLine = from === 0 || text[from - 1] === '\n'
    if (close === -1) return startsLine ? [...comments, { from, to: text.length }] : comments
    // A comment that has its lines to itself takes them along, so that a list or table around it stays whole.
    const to = close + (startsLine && text[close + 2] === '\n' ? 3 : 2)
    comments.push({ from, to })
    from = signAfter(to)
  }
  return comments
}
