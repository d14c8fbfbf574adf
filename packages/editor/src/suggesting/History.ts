import type { Draft } from './drafts.ts'

/** Changes this close together are undone together, as Yjs does it. */
const GROUP_MS = 500

/** What a suggestion says. */
export type Content = Pick<Draft, 'from' | 'to' | 'new'>
/** By suggestion id. */
export type Step = Map<string, { before: Content; after: Content }>

/** Undo and redo for typed suggestions. The server writes their characters, so a Y.UndoManager cannot. */
export class History {
  readonly stacks: Record<'undo' | 'redo', Step[]> = { undo: [], redo: [] }
  private addedAt = -Infinity

  /** `continues` joins it to the last step however long ago that was. */
  add(step: Step, continues: boolean): void {
    const last = continues || performance.now() - this.addedAt < GROUP_MS ? this.stacks.undo.at(-1) : undefined
    this.addedAt = performance.now()
    this.stacks.redo = []
    if (!last) this.stacks.undo.push(step)
    else for (const [id, { before, after }] of step) last.set(id, { before: last.get(id)?.before ?? before, after })
  }

  /** Passes over steps that `apply` can do nothing with, since their suggestions have been decided. */
  travel(way: 'undo' | 'redo', apply: (step: Step) => boolean): void {
    this.addedAt = -Infinity
    for (let step = this.stacks[way].pop(); step; step = this.stacks[way].pop()) {
      const reversed: Step = new Map([...step].map(([id, { before, after }]) => [id, { before: after, after: before }]))
      if (!apply(reversed)) continue
      this.stacks[way === 'undo' ? 'redo' : 'undo'].push(reversed)
      return
    }
  }
}
