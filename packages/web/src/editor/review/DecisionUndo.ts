import type { ViewUpdate } from '@codemirror/view'
import type * as Y from 'yjs'
import { type Undoable, undoable, undoDecision } from '../../review/undo.ts'
import { hasUserEvent } from '../user-events.ts'

interface Made {
  decision: Undoable
  /** How many steps of typing could be undone when it was made. */
  depth: number
  typedSince: boolean
}

/** Fits the decisions made in an editor into the order in which Ctrl Z undoes its typing. */
export class DecisionUndo {
  readonly destroy: () => void
  private made: Made[] = []

  constructor(undoManager: Y.UndoManager) {
    const known = new Set(undoable.peek())
    this.destroy = undoable.subscribe((decisions) => {
      this.made = this.made.filter(({ decision }) => decisions.includes(decision))
      for (const decision of decisions.filter((decision) => !known.has(decision))) {
        known.add(decision)
        undoManager.stopCapturing()
        this.made.push({ decision, depth: undoManager.undoStack.length, typedSince: false })
      }
    })
    undoManager.on('stack-item-popped', () => {
      for (const made of this.made) made.typedSince = undoManager.undoStack.length > made.depth
    })
  }

  follow(update: ViewUpdate): void {
    const typed = hasUserEvent(update, ['input', 'delete', 'move'])
    if (typed) for (const made of this.made) made.typedSince = true
  }

  /** Undoes the latest decision. Undefined if there is none, or if typing has come after it. */
  get command(): (() => void) | undefined {
    const latest = this.made.at(-1)
    return latest && !latest.typedSince ? () => undoDecision(latest.decision) : undefined
  }
}
