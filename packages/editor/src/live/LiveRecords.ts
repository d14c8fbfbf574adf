import { batch, type ReadonlySignal, type Signal, signal } from '@preact/signals-core'
import { type RecordChanges, RecordSet } from '@stockpot/core'

export type RecordKind = Exclude<keyof RecordChanges, 'revision' | 'complete'>
export type RecordOf<Kind extends RecordKind> = NonNullable<NonNullable<RecordChanges[Kind]>[string]>
export type RecordLists = { [Kind in RecordKind]?: RecordOf<Kind>[] }

/** A document's records of every kind. They come on the socket with the text that they describe. */
export class LiveRecords {
  /** Undefined until the first records come, or the stored copy gives its own. */
  readonly all = signal<RecordLists>()
  private readonly sets = new Map<string, RecordSet<unknown>>()
  private readonly lists = new Map<string, Signal<unknown[]>>()

  /** It changes only when a message names that kind. */
  of<Kind extends RecordKind>(kind: Kind): ReadonlySignal<RecordOf<Kind>[]> {
    return this.listOf(kind) as Signal<RecordOf<Kind>[]>
  }

  receive({ revision, complete, ...kinds }: RecordChanges): void {
    const changed: Record<string, unknown[]> = {}
    const given: Record<string, Record<string, unknown> | undefined> = kinds
    for (const kind of new Set([...Object.keys(given), ...this.lists.keys()])) {
      if (!complete && Object.keys(given[kind] ?? {}).length === 0) continue
      const set = this.sets.get(kind) ?? new RecordSet()
      this.sets.set(kind, set)
      set.apply({ revision, complete }, given[kind] ?? {})
      changed[kind] = set.records
    }
    this.show(changed)
  }

  show(lists: RecordLists): void {
    batch(() => {
      for (const [kind, list] of Object.entries(lists)) this.listOf(kind).value = list
      this.all.value = { ...this.all.peek(), ...lists }
    })
  }

  private listOf(kind: string): Signal<unknown[]> {
    const list = this.lists.get(kind) ?? signal([])
    this.lists.set(kind, list)
    return list
  }
}
