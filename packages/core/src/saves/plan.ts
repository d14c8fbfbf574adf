// From a saved file to what it does to a document: first the decisions, then the text.
import type { Decision } from '../api.ts'
import type { Mark, MarkedText } from '../marks/marked-text.ts'
import type { Hunk } from '../merge/diff.ts'
import { mergeLines } from '../merge/merge.ts'
import { applySplices, countWhile, type Range, type Splice } from '../splices.ts'
import { isMarkdownPath, oldSides } from './file-view.ts'
import { Offers } from './offers.ts'
import type { Modification } from './protocol.ts'
import { Reading, type Saver } from './reading.ts'
import { findResolutions, pairMarks, resolved } from './resolutions.ts'

export interface DecisionPlan {
  decisions: Map<Mark, Decision>
  /** The ancestor with those marks resolved, to merge the rest of the save against. */
  ancestor: string
}

/** The marks that the writer had before them, that still read the same, and that the save resolves. */
export function planDecisions(document: MarkedText, ancestor: string, saved: string, saver: Saver): DecisionPlan {
  // An empty file may be one that its editor has yet to write.
  const decides = isMarkdownPath(document.path) && saved !== '' && document.marks.length > 0
  const marks = decides ? findResolutions(ancestor, saved) : []
  const pairs = pairMarks({ text: ancestor, marks }, document)
  const paired = marks.filter((mark) => {
    const standing = pairs.get(mark)
    return standing && (!standing.recorded || saver.sees(standing))
  })
  return {
    decisions: new Map(paired.map((mark) => [pairs.get(mark) as Mark, mark.decision])),
    ancestor: resolved(ancestor, paired),
  }
}

export interface SavePlan {
  /** What is written, for the stored text. */
  splices: Splice[]
  /** What is suggested, in order, in offsets of the stored text after `splices`. */
  offers: Hunk[]
  /** New sides for the saver's own suggestions. */
  revisions: Map<Mark, string>
  /** Whether something saved is in none of these. */
  lossy: boolean
  /** How many changes are not suggested, because a pending suggestion already makes them. */
  waiting: number
}

export function planSave(
  document: MarkedText,
  save: Pick<Modification, 'text' | 'ancestor' | 'doubtful'>,
  saver: Saver,
): SavePlan & { hidden: Mark[] } {
  const reading = new Reading(document, save.ancestor ?? '', save.text, saver)
  const offers = new Offers(document, reading)
  const written: Splice[] = []
  const revising = new Map<Mark, Splice[]>()
  for (const hunk of judge(reading.view.text, save)) {
    const all = reading.splicesFor(hunk)
    const rest = all.filter((splice) => {
      const mark = hunk.conflict ? undefined : reading.revisedBy(splice)
      if (mark) revising.get(mark)?.push(splice) ?? revising.set(mark, [splice])
      return !mark
    })
    if (hunk.sure && saver.mayWrite) for (const splice of rest) written.push(splice)
    else if (rest.length > 0) offers.add(hunk, rest, rest.length === all.length)
  }
  const revisions = new Map<Mark, string>()
  for (const [mark, splices] of revising) {
    const { from } = mark.newSide[0] as Range
    const within = splices.map((splice) => ({ ...splice, at: splice.at - from }))
    revisions.set(mark, applySplices(mark.new, within))
  }
  const sorted = offers.hunks.sort((a, b) => a.from - b.from || a.to - b.to)
  const { lossy, waiting } = offers
  return { splices: written, offers: shifted(sorted, written), revisions, lossy, waiting, hidden: reading.hidden }
}

/**
 * A save that is merged against an earlier text leaves what others did since then in place. But the writer may have
 * seen that and undone it on purpose, so the undoing is offered. `document` has the rest of the save already.
 */
export function planUndoing(
  document: MarkedText,
  { ancestor, latest, text }: { ancestor: string; latest: string; text: string },
  saver: Saver,
): SavePlan {
  const { changes, conflicts } = mergeLines(ancestor, latest, text)
  const hunks = [...changes, ...conflicts].sort((a, b) => a.from - b.from || a.to - b.to)
  const merged = applySplices(
    latest,
    hunks.map(({ from, to, insert }) => ({ at: from, remove: to - from, insert })),
  )
  // A mark that the save lacks is still pending, and needs no second one.
  const kept = oldSides(merged, findResolutions(merged, text))
  const reading = new Reading(document, kept, text, saver)
  const offers = new Offers(document, reading)
  for (const hunk of mergeLines(kept, reading.view.text, text).changes) {
    const splices = reading.splicesFor(hunk)
    if (splices.length > 0) offers.add(hunk, splices, true)
  }
  const sorted = offers.hunks.sort((a, b) => a.from - b.from || a.to - b.to)
  // The saver reads their own pending insertion as if it were in the text.
  const isWaiting = sorted.length === 0 && kept !== text && document.marks.some(saver.owns)
  const waiting = offers.waiting || Number(isWaiting)
  return { splices: [], offers: sorted, revisions: new Map(), lossy: offers.lossy, waiting }
}

/** A hunk is `sure` when the writer knew what it replaces. */
type Judged = Hunk & { sure: boolean; conflict?: true }

function judge(
  current: string,
  { text, ancestor, doubtful }: Pick<Modification, 'text' | 'ancestor' | 'doubtful'>,
): Judged[] {
  const { changes, conflicts } = mergeLines(ancestor ?? current, current, text)
  const old = ({ from, to }: Range): string => current.slice(from, to)
  if (ancestor === undefined) {
    return changes
      .filter((hunk) => hunk.insert.trim() !== '' && hunk.insert.trim() !== old(hunk).trim())
      .map((hunk) => ({ ...hunk, sure: old(hunk).trim() === '' }))
  }
  const doubts = new Set(doubtful)
  const isSure = (hunk: Hunk): boolean => !`${old(hunk)}\n${hunk.insert}`.split('\n').some((line) => doubts.has(line))
  return [
    ...changes.map((hunk): Judged => ({ ...hunk, sure: isSure(hunk) })),
    ...conflicts.map((hunk): Judged => ({ ...hunk, sure: false, conflict: true })),
  ].sort((a, b) => a.from - b.from || a.to - b.to)
}

function shifted(offers: readonly Hunk[], splices: readonly Splice[]): Hunk[] {
  const shifts = [0]
  for (const { remove = 0, insert = '' } of splices) shifts.push((shifts.at(-1) as number) + insert.length - remove)
  return offers.map(({ from, to, insert }) => {
    const before = countWhile(splices, ({ at, remove = 0 }) => at + remove <= from)
    // An insertion that was placed inside text which is now removed goes to where that text was.
    const start = Math.min(from, splices[before]?.at ?? from) + (shifts[before] as number)
    return { from: start, to: start + to - from, insert }
  })
}
