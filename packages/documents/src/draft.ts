import type { Copies, IdentifiedText, RevertPlan, Splice, VersionInfo } from '@stockpot/core'
import {
  Characters,
  contentsOf,
  excerptOf,
  insertBeside,
  type MarkedText,
  messageOf,
  otherShapesOf,
  project,
  readMarks,
  replacementsOf,
  StockpotError,
  spliceContents,
  splicesOf,
  viewOf,
} from '@stockpot/core'
import type { Change, DecidedMark, FileRow, SuggestionRow, ThreadRow } from '@stockpot/store'
import * as Y from 'yjs'
import { hashOf } from './hash.ts'
import type { Replica } from './replica.ts'
import { DraftThreads } from './threads.ts'
import { type Size, sizeOfUpdate } from './update-size.ts'

const none = new Uint8Array()

/** More than the ids, counts and names around one piece of content take. */
const FRAMING_BYTES = 64

/** Such a first update leaves Yjs nothing to merge or drop, so it need not be encoded again. */
function isOnePiece(update: Uint8Array): boolean {
  const { pieces, bytes } = sizeOfUpdate(update)
  return pieces === 1 && update.length < bytes + FRAMING_BYTES
}

/** Why a transaction changed the base view, for history. */
export interface Occasion {
  cause: VersionInfo['cause']
  /** For a decision: whose words they are. Otherwise they are the writer's own. */
  authors?: VersionInfo['authors']
  /** It only keeps links right, so it is taken back with its move and not by itself. */
  followsMove?: true
}

/** A locked, caught-up document inside a transaction. What is done to it is stored when the transaction ends. */
export class Draft {
  /** Its pending records, by id. */
  readonly records: Map<string, SuggestionRow>
  readonly changedRecords = new Map<string, SuggestionRow>()
  readonly pendingAtStart: ReadonlySet<string>
  readonly threads: DraftThreads
  readonly updates: Uint8Array[] = []
  /** What was written to it, and how the suggestions that were decided stood, for taking them back. */
  readonly changes: Change[] = []
  readonly decided = new Map<string, { mark: DecidedMark; isNewFile: boolean }>()
  /** Whether the updates came from an editor. */
  typed = false
  /** Whether the replica may hold something uncommitted. */
  touched = false
  /** Whether a suggestion was made or revised. */
  suggested = false
  /** Before the first change. */
  sizeAtStart: Size | undefined
  history: (Occasion & { before: IdentifiedText }) | undefined
  private view: { characters: Characters; marked?: MarkedText } | undefined
  private hashed: { text: string; hash: string } | undefined

  constructor(
    readonly file: FileRow,
    readonly replica: Replica,
    records: readonly SuggestionRow[],
    /** The Yjs client id that its splices are written under. */
    private readonly clientId: number,
    threads: readonly ThreadRow[] = [],
  ) {
    this.records = new Map(records.map((record) => [record.id, record]))
    this.pendingAtStart = new Set(this.records.keys())
    this.threads = new DraftThreads(threads)
  }

  /** Whether a suggestion's record or a thread has changed. */
  get hasChangedRecords(): boolean {
    return this.changedRecords.size > 0 || this.threads.changed.size > 0
  }

  get characters(): Characters {
    this.view ??= { characters: new Characters(contentsOf(this.replica.doc)) }
    return this.view.characters
  }

  get marked(): MarkedText {
    const { characters } = this
    if (this.view?.marked?.path === this.file.path) return this.view.marked
    const marked = readMarks(this.file, characters, [...this.records.values()])
    this.view = { characters, marked }
    return marked
  }

  /** The pending records that have no mark, because a save removed their words. */
  get detached(): SuggestionRow[] {
    return [...this.records.values()].filter(({ anchors }) => anchors.length === 0)
  }

  /** Undefined if it holds only its text. */
  get otherShapes(): string[] | undefined {
    const shapes = otherShapesOf(this.replica.doc)
    return shapes.length > 0 ? shapes : undefined
  }

  get base(): string {
    return viewOf(this.marked, 'base')
  }

  get identifiedBase(): IdentifiedText {
    const { marks, text } = this.marked
    if (marks.length === 0) return { text, ids: this.characters.idsOf([{ from: 0, to: text.length }]) }
    const base = project(this.marked, 'base')
    return { text: base.text, ids: this.characters.idsOf(base.toStored({ from: 0, to: base.text.length })) }
  }

  /** Its row, its version and its change mostly ask for the hash of one and the same text. */
  hashOf(text: string): string {
    if (this.hashed?.text !== text) this.hashed = { text, hash: hashOf(text) }
    return this.hashed.hash
  }

  /** Changes the stored text. Give the occasion whenever the base view may change. */
  splice(splices: readonly Splice[], occasion?: Occasion): void {
    if (splices.length === 0) return
    if ((occasion?.cause === 'written' || occasion?.cause === 'restored') && !occasion.followsMove) {
      const clock = Y.getState(this.replica.doc.store, this.clientId)
      const replacements = replacementsOf(this.characters, splices, [this.clientId, clock])
      this.changes.push({
        kind: 'written',
        replacements,
        addedText: excerptOf(splices.map(({ insert }) => insert ?? '')),
      })
    }
    this.write(splices, occasion, (contents) => spliceContents(contents, splices))
  }

  /** Takes a change back, and notes in `copies` which characters the new ones stand for. */
  revert(plan: RevertPlan, copies: Copies): void {
    const splices = splicesOf(this.characters, plan)
    if (splices.length === 0) return
    this.write(splices, { cause: 'reverted' }, (contents) => {
      spliceContents(
        contents,
        splices.map(({ at, remove }) => ({ at, remove })),
      )
      for (const insertion of plan.insertions) copies.add(insertion.originals, insertBeside(contents, insertion))
    })
  }

  private write(splices: readonly Splice[], occasion: Occasion | undefined, change: (contents: Y.Text) => void): void {
    if (occasion) this.history = { ...occasion, before: this.history?.before ?? this.identifiedBase }
    const { doc } = this.replica
    doc.clientID = this.clientId
    const moveThreads = this.threads.follow(this, splices, occasion?.cause === 'reverted')
    this.updates.push(...this.recording(() => doc.transact(() => change(contentsOf(doc)))))
    moveThreads?.()
  }

  /** Applies an editor's update. One that changes nothing, as every reconnect sends, leaves no trace. */
  receive(update: Uint8Array): void {
    const { doc } = this.replica
    const waiting = (): Buffer => Buffer.concat([doc.store.pendingStructs?.update ?? none, doc.store.pendingDs ?? none])
    const waitedFor = waiting()
    const isWhole = this.file.revision === 0 && !this.touched && isOnePiece(update)
    let applied: Uint8Array[]
    try {
      applied = this.recording(() => Y.applyUpdate(doc, update), !isWhole)
    } catch (cause) {
      throw new StockpotError('invalid', `Yjs cannot apply this update: ${messageOf(cause)}`, undefined, { cause })
    }
    // What waits for a missing update emits no event, so then the bytes received are stored.
    this.updates.push(...(!isWhole && waiting().equals(waitedFor) ? applied : [update]))
    this.typed = true
  }

  /** Stores a record, new or changed. */
  keep(record: SuggestionRow): void {
    this.changedRecords.set(record.id, record)
    if (record.status === 'pending') this.records.set(record.id, record)
    else this.records.delete(record.id)
    if (this.view) this.view = { characters: this.view.characters }
  }

  private recording(change: () => void, encodes = true): Uint8Array[] {
    const updates: Uint8Array[] = []
    const record = (update: Uint8Array): void => void updates.push(update)
    this.sizeAtStart ??= this.replica.size
    this.touched = true
    this.view = undefined
    const doc = this.replica.edit()
    if (encodes) doc.on('update', record)
    try {
      change()
    } finally {
      doc.off('update', record)
    }
    return updates
  }
}
