import type { Hunk } from './diff.ts'
import { lineEdits } from './line-edits.ts'
import type { Block } from './sequence.ts'
import { endedLines, isEnded, offsetsOf } from './tokens.ts'

/** Hunks in offsets of the current text: sorted, and disjoint within and across the two lists. */
export interface Merge {
  /** What the incoming side changed that merges cleanly. */
  changes: Hunk[]
  /** Lines that both sides changed. The span is the current side's lines, `insert` the incoming side's. */
  conflicts: Hunk[]
}

interface MergedHunk extends Hunk {
  conflict: boolean
}

/** Merges three ways, by line. Two changes to one line conflict: merged by word, they could give an amount that nobody wrote. */
export function mergeLines(ancestor: string, current: string, incoming: string): Merge {
  if (incoming === ancestor || incoming === current) return { changes: [], conflicts: [] }
  // The final newline is merged apart from the lines, or adding a line would count as a change to the last one.
  const base = endedLines(ancestor)
  const ours = endedLines(current)
  const theirs = endedLines(incoming)
  const offset = offsetsOf(ours)
  const outcomes: MergedHunk[] = []
  for (const clash of clashes(lineEdits(base, ours), lineEdits(base, theirs))) {
    const outcome = settle(clash, ours, theirs)
    if (outcome) outcomes.push({ ...outcome, from: offset(outcome.from), to: offset(outcome.to) })
  }
  const ended = isEnded(isEnded(incoming) === isEnded(ancestor) ? current : incoming)
  const merge: Merge = { changes: [], conflicts: [] }
  for (const { conflict, from, to, insert } of withFinalNewline(outcomes, current, ended)) {
    merge[conflict ? 'conflicts' : 'changes'].push({ from, to, insert })
  }
  return merge
}

/** One side's lines for a span of the ancestor, and how many lines its edits took out and put in there. */
interface Version {
  from: number
  to: number
  removed: number
  added: number
}

/** A span of the ancestor, `length` lines long, that at least one side edited. */
interface Clash {
  length: number
  ours: Version
  theirs: Version
}

/** Walks one side's edits, and keeps count of how far they have moved its lines from the ancestor's. */
class Side {
  private index = 0
  private shift = 0

  constructor(private readonly edits: readonly Block[]) {}

  get next(): Block | undefined {
    return this.edits[this.index]
  }

  begin(at: number): Version {
    return { from: at + this.shift, to: at + this.shift, removed: 0, added: 0 }
  }

  take(version: Version): Block {
    const edit = this.edits[this.index++] as Block
    this.shift = edit.newTo - edit.to
    version.removed += edit.to - edit.from
    version.added += edit.newTo - edit.newFrom
    return edit
  }

  end(version: Version, at: number): Version {
    version.to = at + this.shift
    return version
  }
}

/** Groups the edits that share a line of the ancestor, or insert at one point. Neighbours stay apart. */
function* clashes(ourEdits: readonly Block[], theirEdits: readonly Block[]): Generator<Clash> {
  const us = new Side(ourEdits)
  const them = new Side(theirEdits)
  while (them.next) {
    const first: Block =
      us.next && (us.next.from - them.next.from || us.next.to - them.next.to) < 0 ? us.next : them.next
    let { from, to } = first
    const ours = us.begin(from)
    const theirs = them.begin(from)
    const belongs = (edit: Block | undefined): boolean => edit !== undefined && (edit.from < to || edit.to === from)
    while (belongs(us.next) || belongs(them.next)) {
      to = Math.max(to, (belongs(us.next) ? us.take(ours) : them.take(theirs)).to)
    }
    yield { length: to - from, ours: us.end(ours, to), theirs: them.end(theirs, to) }
  }
}

/** What a clash does to the current side, counted in its lines. */
function settle(clash: Clash, ourText: readonly string[], theirText: readonly string[]): MergedHunk | undefined {
  if (!isEdited(clash.theirs)) return undefined
  const { from, to } = clash.ours
  const ours = ourText.slice(from, to)
  const theirs = theirText.slice(clash.theirs.from, clash.theirs.to)
  const taken = { from, to, insert: theirs.join(''), conflict: false }
  if (!isEdited(clash.ours)) return taken
  if (taken.insert === ours.join('')) return undefined
  if (covers(clash.ours, ours, clash.theirs, theirs)) return undefined
  if (covers(clash.theirs, theirs, clash.ours, ours)) return taken
  if (clash.ours.added + clash.theirs.added === 0) return { ...taken, insert: '' }
  if (clash.length > 0) return { ...taken, conflict: true }
  return { ...taken, from: to, insert: theirs.slice(sharedOpening(ours, theirs)).join('') }
}

function isEdited({ removed, added }: Version): boolean {
  return removed + added > 0
}

/** Whether one side did all that the other did, and beyond that only removed or only added whole lines. */
function covers(version: Version, lines: readonly string[], other: Version, otherLines: readonly string[]): boolean {
  if (lines.length === 0) return other.added === 0
  if (version.removed !== other.removed || other.added < other.removed) return false
  let found = 0
  for (const line of lines) if (line === otherLines[found]) found++
  return found === otherLines.length
}

/** How many lines two insertions begin with alike. Blank lines at the end of those belong to what follows. */
function sharedOpening(ours: readonly string[], theirs: readonly string[]): number {
  let shared = 0
  for (let index = 0; index < ours.length && ours[index] === theirs[index]; index++) {
    if (ours[index]?.trim()) shared = index + 1
  }
  return shared
}

/** Outcomes count on a newline after every line. This fits them to the real text, and to how it should end. */
function withFinalNewline(outcomes: MergedHunk[], current: string, ended: boolean): MergedHunk[] {
  if (isEnded(current) && ended) return outcomes
  const end = isEnded(current) ? current.length : current.length + 1
  const tail = takeTail(outcomes, end)
  const [first] = tail
  if (first?.from === 0 && tail.length === 1 && (!first.conflict || current === '')) {
    return [...outcomes, { ...first, to: current.length, insert: ended ? first.insert : first.insert.slice(0, -1) }]
  }
  if (current === '') return tail
  // At the end of the text a line goes with the newline before it, so no choice of hunks can glue two lines.
  for (const outcome of tail) {
    const { from, to, insert } = outcome
    if (from < to && insert !== '') outcomes.push({ ...outcome, to: to - 1, insert: insert.slice(0, -1) })
    else if (to === 0) outcomes.push(outcome)
    else
      outcomes.push({
        ...outcome,
        from: Math.max(0, from - 1),
        to: to - 1,
        insert: insert && `\n${insert.slice(0, -1)}`,
      })
  }
  if (isEnded(current) === ended) return outcomes
  const newline = { from: end - 1, to: current.length, insert: ended ? '\n' : '', conflict: false }
  const last = outcomes.at(-1)
  return last?.to === newline.from && !last.conflict
    ? outcomes.with(-1, { ...last, to: newline.to, insert: last.insert + newline.insert })
    : [...outcomes, newline]
}

/** Removes and returns the outcomes that follow the last line that surely stays, with like neighbours joined. */
function takeTail(outcomes: MergedHunk[], end: number): MergedHunk[] {
  const tail: MergedHunk[] = []
  for (let edge = end; outcomes.at(-1)?.to === edge; ) {
    const outcome = outcomes.pop() as MergedHunk
    const later = tail.at(-1)
    if (later?.conflict === outcome.conflict)
      Object.assign(later, { from: outcome.from, insert: outcome.insert + later.insert })
    else tail.push(outcome)
    edge = outcome.from
    const { from, to, insert } = tail.at(-1) as MergedHunk
    if (from < to && insert !== '') break
  }
  return tail.reverse()
}
