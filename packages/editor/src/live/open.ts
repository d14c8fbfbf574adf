// The documents that this tab has open. One that is closed with unsent edits stays open, unseen, until they are saved.
import { effect, type Signal, signal } from '@preact/signals-core'
import { contentsOf } from '@stockpot/core'
import * as Y from 'yjs'
import { readDocument } from '../suggesting/drafts.ts'
import { textWithDrafts } from '../suggesting/shown.ts'
import { Copy, type CopyName, type Unsent } from './copies.ts'
import { LiveDocument } from './LiveDocument.ts'
import type { Server } from './server.ts'
import { addUndeliverable, isUndeliverable, removeUndeliverable } from './undeliverable.ts'

interface Entry {
  live: LiveDocument
  holders: Signal<number>
}

const open = new Set<Entry>()

function entriesOf(name: CopyName): Entry[] {
  return [...open].filter(({ live }) => live.name.join() === name.join())
}

function begin(server: Server, name: CopyName, path: string): Entry {
  const entry = { live: new LiveDocument(server, name, path), holders: signal(0) }
  const { live, holders } = entry
  open.add(entry)
  const stop = effect(() => {
    const fatalClose = live.connection.fatalClose.value
    const unsent = live.unsent.value
    const isShown = holders.value > 0
    // While its author can see a refused suggestion, they can mend it.
    const reason = fatalClose?.reason ?? (isShown ? undefined : live.outbox.refusal.value)
    if (unsent === false || (isShown && live.saveState.value === 'refused')) removeUndeliverable(name)
    if (!reason && (isShown || unsent !== false)) return
    if (reason && unsent) {
      const text = textWithDrafts(live.read(), [...live.outbox.drafts.peek().values()])
      addUndeliverable({ name: fatalClose?.setAside ?? name, path: live.path, reason, text })
    }
    stop()
    open.delete(entry)
    live.close()
  })
  return entry
}

/** Holders share a document only if they share a credential. Others meet as two tabs do. */
export function openDocument(server: Server, name: CopyName, path: string): { live: LiveDocument; release(): void } {
  const { live, holders } = entriesOf(name).find(({ live }) => live.server === server) ?? begin(server, name, path)
  holders.value++
  return { live, release: () => void holders.value-- }
}

/** Sends the edits that another tab or an earlier visit left in a copy. */
export function deliver(server: Server, { name, path }: Unsent): void {
  const entries = entriesOf(name)
  for (const { live } of entries) void live.adoptUnsent()
  if (entries.length === 0 && !isUndeliverable(name)) begin(server, name, path)
}

/** Offers the text of a copy that was set aside, or belongs to another store or epoch, and so must never be sent. */
export async function recoverText(unsent: Unsent): Promise<void> {
  const { updates, drafts, pending } = await new Copy(unsent.name).load()
  const doc = new Y.Doc()
  for (const update of updates) Y.applyUpdate(doc, update)
  const {
    name,
    path,
    reason = 'The library has been restored from a backup or replaced since these edits were made.',
  } = unsent
  const reading = readDocument({ id: name[3], path }, contentsOf(doc), pending?.records ?? [])
  addUndeliverable({ name, path, reason, text: textWithDrafts(reading, drafts) })
}
