import { diffLines } from '@stockpot/core'

const CONTEXT_LINES = 3

/** A stretch of two texts: changed, the same and near a change, or the same and far from any. */
export type Passage = { kind: 'changed'; before: string; after: string } | { kind: 'near' | 'far'; text: string }

function unchanged(text: string, afterChange: boolean, beforeChange: boolean): Passage[] {
  const lines = text.split(/(?<=\n)/)
  const head = afterChange ? CONTEXT_LINES : 0
  const tail = lines.length - (beforeChange ? CONTEXT_LINES : 0)
  // Folding a few lines away would save no room.
  const parts: Passage[] =
    tail - head <= 2 * CONTEXT_LINES
      ? [{ kind: 'near', text }]
      : [
          { kind: 'near', text: lines.slice(0, head).join('') },
          { kind: 'far', text: lines.slice(head, tail).join('') },
          { kind: 'near', text: lines.slice(tail).join('') },
        ]
  return parts.filter((part) => 'text' in part && part.text !== '')
}

export function passagesOf(before: string, after: string): Passage[] {
  const passages: Passage[] = []
  let done = 0
  for (const { from, to, insert } of diffLines(before, after)) {
    passages.push(...unchanged(before.slice(done, from), passages.length > 0, true))
    passages.push({ kind: 'changed', before: before.slice(from, to), after: insert })
    done = to
  }
  return passages.concat(unchanged(before.slice(done), passages.length > 0, false))
}
