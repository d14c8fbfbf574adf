import type { Extension } from '@codemirror/state'
import { ViewPlugin } from '@codemirror/view'
import { quote } from '@stockpot/core'
import type { LiveDocument } from '../live/LiveDocument.ts'
import { setActiveThread } from '../threads/field.ts'

/** Tells a person when an edit of theirs has met another, and opens its thread. Their caret and their scrolling stay. */
export function collisionNotice(live: LiveDocument, name: string, notify: (message: string) => void): Extension {
  return ViewPlugin.define((view) => {
    const told = new Set<string>()
    const destroy = live.records.of('threads').subscribe((threads) => {
      const own = threads.filter(
        ({ id, collision }) => !told.has(id) && collision?.versions.some(({ author }) => author === name),
      )
      for (const { id } of own) told.add(id)
      const text = own[0]?.collision?.text
      if (text === undefined) return
      // A view cannot be updated while it is being made.
      queueMicrotask(() => view.dispatch({ effects: setActiveThread.of(own[0]?.id) }))
      const where = own.length > 1 ? `in ${own.length} places, such as ${quote(text, 30)}` : `in ${quote(text, 30)}`
      notify(`Your edit met another ${where}. Choose a version in the comment there.`)
    })
    return { destroy }
  })
}
