import type { ChangeSet, Text } from '@codemirror/state'
import { narrowed, typedId } from '@stockpot/core'
import type { Draft, Reading } from './drafts.ts'
import { type Caret, type Edit, interpret, type Revision } from './edits.ts'
import { Frame } from './Frame.ts'
import { type Content, History, type Step } from './History.ts'
import type { Outbox } from './Outbox.ts'

/** All that a person has done to one frame. That is one keystroke, or so much of an IME's composition as there is. */
export interface Input {
  frame: Frame
  /** The frame's text, and the changes to it. */
  doc: Text
  changes: ChangeSet
  backward: boolean
  composed: boolean
  /** What it has been taken to mean so far. */
  written: Map<string, { draft: Draft; before: Content }>
  newIds: string[]
}

/** In a suggestion's new side or at one of its ends, or else at an offset of the frame's text. */
export type Place = { id?: string; at: Caret['at'] }

const randomNumber = (): number => crypto.getRandomValues(new Uint32Array(1))[0] as number

/** Turns one person's input into drafts. */
export class Typist {
  readonly history = new History()
  private readonly editor = String(randomNumber())

  constructor(
    private readonly document: { id: number; outbox: Outbox; read(): Reading },
    private readonly author: { id: string; name: string },
  ) {}

  frame(): Frame {
    return new Frame(this.document.read(), this.document.outbox.drafts.peek(), this.author)
  }

  /** `head` is where the input has left the caret. Call it again whenever the input has grown. */
  take(input: Input, head: number): { place: Place | undefined; blocked: boolean } {
    const { frame, written, newIds } = input
    const edits = editsOf(input)
    const { revisions, carets, blocked } = interpret(edits, frame.marks, ({ id }) => !!frame.latest(id), input.backward)
    const fresh = revisions.filter(({ mark }) => !mark)
    while (newIds.length < fresh.length) newIds.push(this.newId())
    const idOf = (revision: Revision): string => revision.mark?.id ?? (newIds[fresh.indexOf(revision)] as string)
    // What a composition had changed, and now leaves alone, goes back to how it was.
    const step: Step = new Map([...written].map(([id, { before }]) => [id, { before, after: before }]))
    const continues = step.size > 0
    for (const revision of revisions) step.set(idOf(revision), frame.contentsOf(revision))
    for (const [id, { before, after }] of step)
      written.set(id, { before, draft: this.next(id, written.get(id)?.draft ?? frame.latest(id), after) })
    if (step.size > 0) {
      this.history.add(step, continues)
      this.document.outbox.put([...written.values()].map(({ draft }) => draft))
    }

    const distance = ({ start, insert }: (typeof edits)[number]): number =>
      Math.max(start - head, head - start - insert.length, 0) - (insert ? 0.5 : 0)
    const nearest = edits.reduce(
      (best, edit) => (distance(edit) < distance(best as typeof edit) ? edit : best),
      edits[0],
    )
    const caret = nearest && carets[edits.indexOf(nearest)]
    if (!nearest || !caret?.in) return { place: caret, blocked }
    const into = Math.max(0, Math.min(head - nearest.start, nearest.insert.length))
    return { place: { id: idOf(caret.in), at: typeof caret.at === 'number' ? caret.at + into : caret.at }, blocked }
  }

  /** Gives the place of what was undone or redone. */
  travel(way: 'undo' | 'redo'): Place | undefined {
    const { outbox } = this.document
    const frame = this.frame()
    let drafts: Draft[] = []
    this.history.travel(way, (step) => {
      drafts = [...step].flatMap(([first, { before, after }]) => {
        const id = outbox.latestId(first)
        const latest = frame.latest(id)
        if (latest) return latest.new === before.new ? this.next(id, latest, after) : []
        // It has been withdrawn, or decided. Only what the person took away comes back.
        if (!frame.changesNothing(before)) return []
        outbox.follow(id, this.newId())
        return this.next(outbox.latestId(id), undefined, after)
      })
      return drafts.length > 0
    })
    const [first] = drafts
    if (first) outbox.put(drafts)
    return first && { id: first.id, at: first.new.length }
  }

  private next(id: string, latest: ReturnType<Frame['latest']>, content: Content): Draft {
    const { version = {}, based_on = '', ends } = latest ?? {}
    return { id, based_on, ends, ...content, version: { ...version, [this.editor]: (version[this.editor] ?? 0) + 1 } }
  }

  private newId(): string {
    return typedId(this.document.id, randomNumber().toString(36) + randomNumber().toString(36))
  }
}

/** `start` is where each edit's text begins once all are made. */
function editsOf({ doc, changes, composed }: Input): (Edit & { start: number })[] {
  const edits: (Edit & { start: number })[] = []
  changes.iterChanges((from, to, start, _end, inserted) => {
    const whole = { at: from, remove: to - from, insert: inserted.toString() }
    // A phone's keyboard writes the whole word again to add a letter.
    const splice = composed ? narrowed(from, doc.sliceString(from, to), whole.insert) : whole
    if (splice)
      edits.push({
        from: splice.at,
        to: splice.at + splice.remove,
        insert: splice.insert,
        start: start + splice.at - from,
      })
  })
  return edits
}
