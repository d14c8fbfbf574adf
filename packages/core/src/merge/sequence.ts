import { diffArrays } from 'diff'
import { countWhile } from '../splices.ts'

/** Items `from` to `to` of the old sequence became items `newFrom` to `newTo` of the new one. */
export interface Block {
  from: number
  to: number
  newFrom: number
  newTo: number
}

/** The comparisons that a diff may still make. Work is counted, not timed, so that results are repeatable. */
export interface Budget {
  left: number
}

/** Up to this many items get the shortest diff at once. Longer runs are first cut at the items that occur once. */
const SHORT = 400
const MOST_EDITS = 1000
/** More items than this between the first and the last difference are not searched for matches. */
const LONGEST = 1_000_000
/** Changes are told apart item by item up to this many. Whoever applies them pays for each. */
export const MOST_SINGLE_CHANGES = 100_000

export function newBudget(): Budget {
  return { left: 3_000_000 }
}

/** What differs between two sequences, in order. As the budget runs out the blocks get coarser, but stay right. */
export function diffSequences(before: readonly string[], after: readonly string[], budget: Budget): Block[] {
  const whole = trimmed(before, after, { from: 0, to: before.length, newFrom: 0, newTo: after.length })
  const found = new Aligner(before, after, budget).align(whole)
  return settled(before, after, inPlace(before, after, whole, found) ?? found)
}

function trimmed(before: readonly string[], after: readonly string[], block: Block): Block {
  let { from, to, newFrom, newTo } = block
  for (; from < to && newFrom < newTo && before[from] === after[newFrom]; from++) newFrom++
  for (; from < to && newFrom < newTo && before[to - 1] === after[newTo - 1]; to--) newTo--
  return { from, to, newFrom, newTo }
}

function sizeOf({ from, to, newFrom, newTo }: Block): number {
  return to - from + newTo - newFrom
}

/** A run of items that are equal on both sides. */
interface CommonRun {
  at: number
  newAt: number
  length: number
}

class Aligner {
  constructor(
    private readonly before: readonly string[],
    private readonly after: readonly string[],
    private readonly budget: Budget,
  ) {}

  align(untrimmed: Block, depth = 0): Block[] {
    const block = trimmed(this.before, this.after, untrimmed)
    if (sizeOf(block) === 0) return []
    if (block.from === block.to || block.newFrom === block.newTo || sizeOf(block) === 2) return [block]
    if (this.budget.left <= 0 || sizeOf(block) > LONGEST) return [block]
    if (depth > 0) this.budget.left -= sizeOf(block)
    const anchors = sizeOf(block) > SHORT && depth < 8 ? this.anchors(block) : []
    if (anchors.length > 0) return between(anchors, block).flatMap((gap) => this.align(gap, depth + 1))
    return between(this.commonRuns(block), block)
  }

  /** The longest chain of items that occur once on each side, in the same order. */
  private anchors({ from, to, newFrom, newTo }: Block): CommonRun[] {
    const newPlaces = placesOfUnique(this.after, newFrom, newTo)
    type Chain = CommonRun & { previous: Chain | undefined }
    const bestByLength: Chain[] = []
    for (const [item, at] of placesOfUnique(this.before, from, to)) {
      const newAt = newPlaces.get(item) ?? -1
      if (at === -1 || newAt === -1) continue
      const shorter = countWhile(bestByLength, (chain) => chain.newAt < newAt)
      bestByLength[shorter] = { at, newAt, length: 1, previous: bestByLength[shorter - 1] }
    }
    const runs: CommonRun[] = []
    for (let chain = bestByLength.at(-1); chain; chain = chain.previous) runs.push(chain)
    return runs.reverse()
  }

  /** Myers' diff, over the items that both sides have: the others cannot match, and would only use up edits. */
  private commonRuns({ from, to, newFrom, newTo }: Block): CommonRun[] {
    const { before, after, budget } = this
    const places = placesOf(before, from, to, new Set(after.slice(newFrom, newTo)))
    const newPlaces = placesOf(after, newFrom, newTo, new Set(before.slice(from, to)))
    const comparator = (at: number, newAt: number): boolean => budget.left-- > 0 && before[at] === after[newAt]
    const runs: CommonRun[] = []
    let done = 0
    let newDone = 0
    const parts = diffArrays(places, newPlaces, { comparator, maxEditLength: MOST_EDITS }) ?? []
    for (const { added, removed, count } of parts) {
      for (let step = 0; step < count && !added && !removed; step++) {
        const at = places[done + step] as number
        const newAt = newPlaces[newDone + step] as number
        const last = runs.at(-1)
        if (last && last.at + last.length === at && last.newAt + last.length === newAt) last.length++
        else runs.push({ at, newAt, length: 1 })
      }
      if (!added) done += count
      if (!removed) newDone += count
    }
    return runs
  }
}

/** Each item's place, or -1 for one that repeats. */
function placesOfUnique(items: readonly string[], from: number, to: number): Map<string, number> {
  const places = new Map<string, number>()
  for (let at = from; at < to; at++) places.set(items[at] as string, places.has(items[at] as string) ? -1 : at)
  return places
}

function placesOf(items: readonly string[], from: number, to: number, wanted: ReadonlySet<string>): number[] {
  const places: number[] = []
  for (let at = from; at < to; at++) if (wanted.has(items[at] as string)) places.push(at)
  return places
}

function between(runs: readonly CommonRun[], block: Block): Block[] {
  const gaps: Block[] = []
  let { from, newFrom } = block
  for (const { at, newAt, length } of [...runs, { at: block.to, newAt: block.newTo, length: 0 }]) {
    if (at > from || newAt > newFrom) gaps.push({ from, to: at, newFrom, newTo: newAt })
    from = at + length
    newFrom = newAt + length
  }
  return gaps
}

/** Among repeated items, "changed where it stands" is as short as "inserted here, deleted there", and is what happened. */
function inPlace(
  before: readonly string[],
  after: readonly string[],
  whole: Block,
  found: Block[],
): Block[] | undefined {
  if (whole.to !== whole.newTo) return undefined
  let allowed = Math.min(MOST_SINGLE_CHANGES, found.reduce((sum, block) => sum + sizeOf(block), 0) / 2)
  const blocks: Block[] = []
  for (let at = whole.from; at < whole.to; at++) {
    if (before[at] === after[at]) continue
    if (--allowed < 0) return undefined
    const last = blocks.at(-1)
    if (last?.to === at) last.to = last.newTo = at + 1
    else blocks.push({ from: at, to: at + 1, newFrom: at, newTo: at + 1 })
  }
  return blocks
}

/**
 * An insertion or deletion among repeated items can stand in several places. This moves each as late as it goes,
 * so that two diffs that hold the same change agree on where it is.
 */
function settled(before: readonly string[], after: readonly string[], blocks: readonly Block[]): Block[] {
  const result: Block[] = []
  blocks.forEach((block, index) => {
    const last = result.at(-1)
    const start = last?.to === block.from ? (result.pop() as Block) : block
    const moved = trimmed(before, after, { ...block, from: start.from, newFrom: start.newFrom })
    if (sizeOf(moved) === 0) return
    const limit = blocks[index + 1]?.from ?? before.length
    const slides = moved.from === moved.to || moved.newFrom === moved.newTo
    while (slides && moved.to < limit && before[moved.from] === after[moved.newFrom]) {
      moved.from++
      moved.to++
      moved.newFrom++
      moved.newTo++
    }
    result.push(moved)
  })
  return result
}
