// The documents that this tab has open. One that is closed with unsent edits stays open, unseen, until they are saved.
import { effect, type Signal, signal } from '@preact/signals-core'
import type { MarkRecord } from '@stockpot/core'
import { Characters, contentsOf, readMarks, viewOf } from '@stockpot/core'
import * as Y from 'yjs'
import { Copy, type CopyName, type Unsent } from './copies.ts'
import { LiveDocument } from './LiveDocument.ts'
import type { Server } from './server.ts'
import { addUndeliverable, removeUndeliverable } from './undeliverable.ts'

const open = new Map<string, { live: LiveDocument; holders: Signal<number> }>()

function authoredText({ name, path }: Unsent, doc: Y.Doc, records: MarkRecord[] = []): string {
  return viewOf(readMarks({ id: name[3], path }, new Characters(contentsOf(doc)), records), 'authored')
}

function begin(server: Server, name: CopyName, path: string): { live: LiveDocument; holders: Signal<number> } {
  const entry = { live: new LiveDocument(server, name, path), holders: signal(0) }
  const { live, holders } = entry
  open.set(name.join(), entry)
  const stop = effect(() => {
    const fatalClose = live.connection.fatalClose.value
    const unsent = live.unsent.value
    if (unsent === false) removeUndeliverable(name)
    if (!fatalClose && (holders.value > 0 || unsent !== false)) return
    if (fatalClose && unsent) {
      const text = authoredText(live, live.doc, live.records.of('suggestions').peek())
      addUndeliverable({ name, path: live.path, reason: fatalClose.reason, text })
    }
    stop()
    open.delete(name.join())
    live.close()
  })
  return entry
}

export function openDocument(server: Server, name: CopyName, path: string): { live: LiveDocument; release(): void } {
  const { live, holders } = open.get(name.join()) ?? begin(server, name, path)
  holders.value++
  return { live, release: () => void holders.value-- }
}

/** Sends the edits that an earlier visit left in a copy. */
export function deliver(server: Server, { name, path }: Unsent): void {
  if (!open.has(name.join())) begin(server, name, path)
}

/** Offers the text of a copy that belongs to another store or epoch, and so must never be sent. */
export async function recoverText(unsent: Unsent): Promise<void> {
  const { updates, pending } = await new Copy(unsent.name).load()
  const doc = new Y.Doc()
  for (const update of updates) Y.applyUpdate(doc, update)
  const reason = 'The library has been restored from a backup or replaced since these edits were made.'
  addUndeliverable({ ...unsent, reason, text: authoredText(unsent, doc, pending?.records) })
}
