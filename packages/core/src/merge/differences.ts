// Changed lines, cut into the pieces that a person reviews.
import { splitsCharacter } from '../marks/passage.ts'
import { applySplices, type Range } from '../splices.ts'
import { diffSplices, type Hunk } from './diff.ts'
import { areAlike } from './line-edits.ts'
import { diffSequences, newBudget } from './sequence.ts'
import { offsetsOf } from './tokens.ts'

/** Changes that are this close in a line are one phrase, such as the name and the amount of an ingredient. */
const NEAR = 12
/** Past this many pieces, those that are closest are joined: nobody decides more one at a time. */
const MOST_PIECES = 200
const MOST_PAIRS = 10_000

/** The words that differ. Two pieces are joined only across a gap that `mayJoin` allows. */
export function differences(text: string, changes: readonly Hunk[], mayJoin: (gap: Range) => boolean): Hunk[] {
  const wordsOf = (hunks: readonly Hunk[]): Hunk[] => hunks.flatMap((hunk) => wordsIn(text, hunk))
  const plain = wordsOf(changes)
  const moved = movesLines(text, changes) ? wordsOf(realigned(text, changes)) : plain
  const words = sizeOf(moved) < sizeOf(plain) ? moved : plain
  const isNear = (gap: Range): boolean => gap.to - gap.from <= NEAR && !text.slice(gap.from, gap.to).includes('\n')
  let pieces = joined(text, words, (gap) => isNear(gap) && mayJoin(gap))
  for (let widest = 1; pieces.length > MOST_PIECES && widest < 2 * text.length; widest *= 2)
    pieces = joined(text, pieces, (gap) => gap.to - gap.from <= widest && mayJoin(gap))
  return pieces.filter(({ from, to, insert }) => text.slice(from, to) !== insert)
}

function sizeOf(hunks: readonly Hunk[]): number {
  return hunks.reduce((sum, { from, to, insert }) => sum + to - from + insert.length, 0)
}

/**
 * The same result, with each line compared together with the blank lines after it. By themselves blank lines match
 * anywhere, so that one step moved past two others would read as three steps rewritten.
 */
function realigned(text: string, changes: readonly Hunk[]): Hunk[] {
  const result = applySplices(
    text,
    changes.map(({ from, to, insert }) => ({ at: from, remove: to - from, insert })),
  )
  const [before, after] = [spacedLines(text), spacedLines(result)]
  const [offset, newOffset] = [offsetsOf(before), offsetsOf(after)]
  const end = { from: before.length, to: before.length, newFrom: after.length, newTo: after.length }
  const hunks: Hunk[] = []
  let done = 0
  for (const { from, to, newFrom, newTo } of [...diffSequences(before, unedited(before, after), newBudget()), end]) {
    for (; done < from; done++) {
      const insert = after[done - from + newFrom] as string
      if (insert !== before[done]) hunks.push({ from: offset(done), to: offset(done + 1), insert })
    }
    hunks.push({ from: offset(from), to: offset(to), insert: result.slice(newOffset(newFrom), newOffset(newTo)) })
    done = to
  }
  return hunks
}

function spacedLines(text: string): string[] {
  return text.match(/[^\n]*\n+|[^\n]+/g) ?? []
}

/** The new lines, with each that is an edit of an old one as it was, so that it counts as staying in its place. */
function unedited(before: readonly string[], after: readonly string[]): readonly string[] {
  const [old, fresh] = [new Set(before), new Set(after)]
  const gone = before.filter((line) => !fresh.has(line))
  if (gone.length * after.filter((line) => !old.has(line)).length > MOST_PAIRS) return after
  return after.map((line) => (old.has(line) ? line : (gone.find((other) => startAlike(line, other)) ?? line)))
}

function startAlike(line: string, other: string): boolean {
  return areAlike(line.slice(0, 200), other.slice(0, 200))
}

function wordsIn(text: string, change: Hunk): Hunk[] {
  const old = text.slice(change.from, change.to)
  const words = diffSplices(old, change.insert).map(({ at, remove = 0, insert = '' }) => {
    return { from: change.from + at, to: change.from + at + remove, insert }
  })
  // In a block of unrelated lines, the words that happen to recur are no help to a reader.
  const isBlock = [old, change.insert].some((side) => side.slice(0, -1).includes('\n'))
  return isBlock ? joined(text, words, () => true) : words
}

/** Each piece also grows to whole characters, so it takes in whatever touches it there. */
function joined(text: string, hunks: readonly Hunk[], joins: (gap: Range) => boolean): Hunk[] {
  const groups: (Range & { hunks: Hunk[] })[] = []
  for (const hunk of hunks) {
    let { from, to } = hunk
    while (splitsCharacter(text, from)) from--
    while (splitsCharacter(text, to)) to++
    const last = groups.at(-1)
    if (last && (from < last.to || joins({ from: last.to, to: from }))) {
      last.hunks.push(hunk)
      last.to = Math.max(last.to, to)
    } else groups.push({ from, to, hunks: [hunk] })
  }
  return groups.map(({ from, to, hunks }) => {
    const pieces = hunks.map((hunk, index) => text.slice(hunks[index - 1]?.to ?? from, hunk.from) + hunk.insert)
    return { from, to, insert: pieces.join('') + text.slice(hunks.at(-1)?.to, to) }
  })
}

/** Whether a line that one change takes out is put in by another, as it was or edited. */
export function movesLines(text: string, changes: readonly Hunk[]): boolean {
  const linesOf = (side: string): string[] =>
    side
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean)
  const sides = changes.map(({ from, to, insert }) => ({ old: linesOf(text.slice(from, to)), new: linesOf(insert) }))
  // A line that is edited where it stands resembles many others, such as the rows of a table, and has not moved.
  const moving = sides.filter(
    ({ old, new: fresh }) => !(old.length === 1 && fresh.length === 1 && areAlike(`${old}`, `${fresh}`)),
  )
  const numbered = (from: typeof sides, side: 'old' | 'new'): [string, number][] =>
    from.flatMap((change, index) => change[side].map((line): [string, number] => [line, index]))
  const arrivals = new Map(numbered(sides, 'new'))
  if (numbered(sides, 'old').some(([line, index]) => (arrivals.get(line) ?? index) !== index)) return true
  const [removed, added] = [numbered(moving, 'old'), numbered(moving, 'new')]
  // Too much has changed to tell, and keeping it together is the safe mistake.
  if (removed.length * added.length > MOST_PAIRS) return true
  return removed.some(([line, from]) => added.some(([other, to]) => from !== to && startAlike(line, other)))
}
