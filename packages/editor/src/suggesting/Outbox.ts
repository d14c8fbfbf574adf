import { signal } from '@preact/signals-core'
import { includesVersion, isRefusal, MOST_TYPED_AT_ONCE, messageOf, type TypedOutcome } from '@stockpot/core'
import { type Draft, derivedId, planDrafts, type Reading, rebased, splitAroundMarks } from './drafts.ts'

/** Keystrokes this close together reach the server as one change, until the first has waited for `LONGEST_RUN_MS`. */
const PAUSE_MS = 300
const LONGEST_RUN_MS = 1500
/** An emptied suggestion waits for longer, so that mending its first letter does not make it a second suggestion. */
const EMPTIED_PAUSE_MS = 2000
const LONGEST_PAUSE_MS = 5000

/** What an outbox needs from its document. */
export interface OutboxDocument {
  id: number
  read(): Reading
  /** Whether the text and the records are the server's latest, as far as an open socket tells. */
  isCurrent(): boolean
  /** Resolves after a round trip, so that each side has what the other has sent. */
  committed(): Promise<void>
  post(suggestions: Draft[]): Promise<Record<string, TypedOutcome>>
  keep(draft: Draft): void
  forget(draft: Draft): void
}

/** A document's drafts: it stores them, sends them, and drops each once its record has come back. */
export class Outbox {
  /** By id. */
  readonly drafts = signal<ReadonlyMap<string, Draft>>(new Map())
  /** Why the server will not take some draft as it stands. A change to the drafts has it sent again. */
  readonly refusal = signal<string>()
  private readonly successors = new Map<string, string>()
  private readonly refused = new Map<string, string>()
  private timer: ReturnType<typeof setTimeout> | undefined
  private sending = false
  private attempts = 0
  private changedAt = 0
  private closed = false

  constructor(private readonly document: OutboxDocument) {}

  /** The id of the suggestion that has taken this one's place, or its own. */
  latestId(id: string): string {
    const next = this.successors.get(id)
    return next ? this.latestId(next) : id
  }

  follow(id: string, successor: string): void {
    if (id !== successor) this.successors.set(id, successor)
  }

  /** Takes what the person has typed. */
  put(drafts: readonly Draft[]): void {
    this.changedAt = performance.now()
    this.attempts = 0
    this.refused.clear()
    this.replace([...this.drafts.peek().values(), ...drafts])
    this.schedule()
  }

  /** Takes drafts that another tab or an earlier visit stored. */
  adopt(stored: readonly Draft[]): void {
    const drafts = new Map(this.drafts.peek())
    for (const draft of stored) {
      const known = drafts.get(draft.id)
      if (includesVersion(known?.version, draft.version)) continue
      if (!known || includesVersion(draft.version, known.version)) drafts.set(draft.id, draft)
      else {
        // Two tabs changed one suggestion, each in its own way. Both are kept.
        const id = derivedId(this.document.id, draft)
        drafts.set(id, { ...draft, id, ends: undefined, based_on: '' })
        this.document.forget(draft)
      }
    }
    this.replace([...drafts.values()])
    this.catchUp()
  }

  /** Call it when the records have changed, or the socket has opened. */
  catchUp(): void {
    if (this.drafts.peek().size === 0 || !this.document.isCurrent()) return
    const { id } = this.document
    const reading = this.document.read()
    const drafts = [...this.drafts.peek().values()].flatMap((draft) => {
      const next = rebased(id, reading, draft)
      if (next) this.follow(draft.id, next.id)
      return next ?? []
    })
    this.replace(splitAroundMarks(id, reading, drafts))
    this.schedule()
  }

  close(): void {
    this.closed = true
    clearTimeout(this.timer)
  }

  private replace(list: readonly Draft[]): void {
    const [before, after] = [this.drafts.peek(), new Map(list.map((draft) => [draft.id, draft]))]
    const changed = [...after.values()].filter((draft) => before.get(draft.id) !== draft)
    const gone = [...before.values()].filter(({ id }) => !after.has(id))
    for (const draft of changed) this.document.keep(draft)
    for (const draft of gone) {
      this.document.forget(draft)
      this.refused.delete(draft.id)
    }
    if (gone.length > 0) this.attempts = 0
    if (this.refused.size === 0 && !this.sending && after.size === 0) this.refusal.value = undefined
    if (changed.length + gone.length > 0) this.drafts.value = after
  }

  private schedule(): void {
    if (this.timer || this.sending || this.closed || this.drafts.peek().size === this.refused.size) return
    const pause = Math.min(LONGEST_PAUSE_MS, PAUSE_MS * 2 ** Math.max(0, this.attempts - 1))
    const deadline = performance.now() + LONGEST_RUN_MS
    const wake = async (): Promise<void> => {
      const left = Math.min(this.changedAt + PAUSE_MS, deadline) - performance.now()
      this.timer = left > 0 ? setTimeout(wake, left) : undefined
      if (this.timer) return
      if (!this.document.isCurrent()) return
      this.sending = true
      // Without the server the drafts wait, and are sent again.
      await this.send().catch(() => {})
      this.sending = false
      this.schedule()
    }
    this.timer = setTimeout(wake, pause)
  }

  /** One request at a time, so that on a slow link each carries all that was typed meanwhile. */
  private async send(): Promise<void> {
    const { document } = this
    await document.committed()
    this.catchUp()
    const justChanged = performance.now() - this.changedAt < EMPTIED_PAUSE_MS
    const { placed } = planDrafts(document.read(), [...this.drafts.peek().values()])
    const waiting = placed.filter(({ typed }) => !this.refused.has(typed.id))
    if (waiting.every(({ typed, old }) => justChanged && old === typed.new)) return
    const sent = waiting.slice(0, MOST_TYPED_AT_ONCE).map(({ typed }) => typed)
    this.attempts++
    const outcomes = await document.post(sent).catch((error): Record<string, TypedOutcome> => {
      if (!REFUSALS.some((code) => isRefusal(error, code))) throw error
      return Object.fromEntries(sent.map(({ id }) => [id, { status: 'refused', reason: messageOf(error) }]))
    })
    await document.committed()
    const drafts = new Map(this.drafts.peek())
    for (const one of sent) {
      const [outcome, draft] = [outcomes[one.id], drafts.get(one.id)]
      if (outcome?.status === 'refused' && draft?.version === one.version) this.refused.set(one.id, outcome.reason)
      if (outcome?.status !== 'ended' || !draft) continue
      if (includesVersion(outcome.version, draft.version)) drafts.delete(draft.id)
      else if (outcome.ends) drafts.set(draft.id, { ...draft, ends: outcome.ends })
      else if (!includesVersion(outcome.version, one.version)) {
        const id = derivedId(document.id, draft)
        drafts.delete(draft.id)
        drafts.set(id, { ...draft, id, based_on: '' })
        this.follow(draft.id, id)
      }
    }
    this.replace([...drafts.values()])
    this.refusal.value = [...this.refused.values()][0]
    this.catchUp()
  }
}

/** Sending the same again would not help. */
const REFUSALS = ['invalid', 'forbidden', 'conflict', 'too_large'] as const
