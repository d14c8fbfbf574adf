import { lineByLine } from './diff.ts'
import { type Block, type Budget, diffSequences, newBudget } from './sequence.ts'
import { splitWords } from './tokens.ts'

/** The share of their words that two lines must have in common for one to be an edit of the other. */
const ALIKE = 0.5
const MOST_PAIRS = 2500

/**
 * What one side did to the ancestor's lines, cut as finely as is safe, so that an edit which both sides made is
 * seen as the same even where one of them did more beside it.
 */
export function lineEdits(before: readonly string[], after: readonly string[]): Block[] {
  const budget = newBudget()
  return diffSequences(before, after, budget)
    .flatMap((block) => cutAtEditedLines(before, after, block, budget))
    .flatMap((block) => lineByLine(before, after, block))
}

/** Pairs the old lines of a block with the new lines that resemble them. What lies between was added or removed. */
function cutAtEditedLines(before: readonly string[], after: readonly string[], block: Block, budget: Budget): Block[] {
  const count = block.to - block.from
  const newCount = block.newTo - block.newFrom
  if (count * newCount <= 1 || count * newCount > MOST_PAIRS) return [block]
  const lines = before.slice(block.from, block.to)
  const newLines = after.slice(block.newFrom, block.newTo)
  const cost = lines.join('').length * newCount + newLines.join('').length * count + 100
  if (cost > budget.left) return [block]
  budget.left -= cost

  const blocks: Block[] = []
  let { from, newFrom } = block
  for (let pair = bestPairing(lines.map(wordsOf), newLines.map(wordsOf)); pair; pair = pair.next) {
    const at = block.from + pair.index
    const newAt = block.newFrom + pair.newIndex
    blocks.push({ from, to: at, newFrom, newTo: newAt }, { from: at, to: at + 1, newFrom: newAt, newTo: newAt + 1 })
    from = at + 1
    newFrom = newAt + 1
  }
  return [...blocks, { ...block, from, newFrom }]
}

interface Pairing {
  index: number
  newIndex: number
  /** The likeness of this pair and of all that follow. */
  score: number
  next: Pairing | undefined
}

function bestPairing(lines: readonly Set<string>[], newLines: readonly Set<string>[]): Pairing | undefined {
  let below: (Pairing | undefined)[] = []
  for (let index = lines.length - 1; index >= 0; index--) {
    const row = new Array<Pairing | undefined>(newLines.length)
    for (let newIndex = newLines.length - 1; newIndex >= 0; newIndex--) {
      const alike = likeness(lines[index] as Set<string>, newLines[newIndex] as Set<string>)
      const next = below[newIndex + 1]
      const paired = alike >= ALIKE ? { index, newIndex, score: alike + (next?.score ?? 0), next } : undefined
      row[newIndex] = better(better(paired, below[newIndex]), row[newIndex + 1])
    }
    below = row
  }
  return below[0]
}

function better(a: Pairing | undefined, b: Pairing | undefined): Pairing | undefined {
  return (a?.score ?? 0) >= (b?.score ?? 0) ? a : b
}

/** Whether one line may be an edit of the other. */
export function areAlike(a: string, b: string): boolean {
  return likeness(wordsOf(a), wordsOf(b)) >= ALIKE
}

function wordsOf(line: string): Set<string> {
  return new Set(splitWords(line).filter((word) => /[\p{L}\p{N}]/u.test(word)))
}

function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0
  for (const word of a) if (b.has(word)) shared++
  return shared === 0 ? 0 : (2 * shared) / (a.size + b.size)
}
