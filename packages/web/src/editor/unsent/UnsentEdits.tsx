import './unsent.css'
import { nameOf } from '@stockpot/core'
import {
  Copy,
  removeUndeliverable,
  type Undeliverable,
  type Unsent,
  undeliverable,
  watchUnsent,
} from '@stockpot/editor'
import { TriangleAlert } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect } from 'preact/hooks'
import { currentSession, type Session } from '../../connection/session.ts'
import { Button } from '../../design/Button.tsx'
import { CopyButton } from '../../design/CopyButton.tsx'
import { confirmThen, Dialog, openDialog } from '../../design/Dialog.tsx'

/** In one store, what another person left in this browser waits for them to sign in again. */
function belongsTo({ store, principal }: Session, [storeId, , principalId]: Undeliverable['name']): boolean {
  return storeId !== store.id || principalId === principal.id
}

async function resumeUnsent(session: Session, left: Unsent[]): Promise<void> {
  const found = left.filter(({ name }) => belongsTo(session, name))
  if (found.length === 0) return
  const { resume } = await import('./resume.ts')
  for (const unsent of found) await resume(session, unsent)
}

function download({ path, text }: Undeliverable): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: nameOf(path) }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

function discard({ name, path }: Undeliverable): void {
  confirmThen({
    title: 'Discard these edits?',
    text: `Your unsaved edits to ${path} exist nowhere else, unless you have copied or downloaded them.`,
    action: 'Discard',
    danger: true,
    onSubmit: async () => {
      // Where storage is blocked there is no copy to remove.
      await new Copy(name).remove().catch(() => {})
      removeUndeliverable(name)
    },
  })
}

function offer(edits: Undeliverable): void {
  openDialog((close) => (
    <Dialog title="Edits that were not saved" onClose={close}>
      <div class="stack">
        <p>
          {edits.reason} This is <strong>{edits.path}</strong> as you left it. Copy what you need, then discard it.
        </p>
        <textarea class="input unsent-text" aria-label="Your text" readOnly rows={12} value={edits.text} />
        <div class="row dialog-actions">
          <Button look="quiet" onClick={() => discard(edits)}>
            Discard…
          </Button>
          <Button onClick={() => download(edits)}>Download</Button>
          <CopyButton look="primary" text={edits.text} />
        </div>
      </div>
    </Dialog>
  ))
}

/** Sends what other tabs and earlier visits left unsent, and offers the text of whatever cannot be sent. */
export function UnsentEdits(): VNode {
  const session = currentSession()
  useEffect(() => watchUnsent((left) => void resumeUnsent(session, left).catch(() => {})), [session])
  return (
    <div role="alert" class="screen-only">
      {undeliverable.value
        .filter(({ name }) => belongsTo(session, name))
        .map((edits) => (
          <p key={edits.name.join()} class="unsent">
            <TriangleAlert />
            <span>Your last edits to {nameOf(edits.path)} could not be saved.</span>
            <Button compact onClick={() => offer(edits)}>
              Get the text
            </Button>
          </p>
        ))}
    </div>
  )
}
