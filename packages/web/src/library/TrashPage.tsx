import type { FileEntry, TrashEntry } from '@stockpot/core'
import { folderOf, isRecipePath, isRefusal, joinPath, recipeStemOf, StockpotError, stemOf } from '@stockpot/core'
import { Trash2, Undo2 } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { places } from '../connection/files.ts'
import { may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button, IconButton } from '../design/Button.tsx'
import { confirmThen, FormDialog, openDialog } from '../design/Dialog.tsx'
import { Field } from '../design/Field.tsx'
import { More } from '../design/More.tsx'
import { Page } from '../design/Page.tsx'
import { Empty, Failed, Loading } from '../design/states.tsx'
import { toast, toastFailure } from '../design/toasts.tsx'
import { count, timeAgo } from '../design/wording.ts'
import { hrefOf, navigate } from '../shell/router.ts'
import { FileIcon } from './FileIcon.tsx'

const PAGE = 100
const IDS_PER_REQUEST = 10_000
/** The change feed says nothing when a file is deleted for good. */
const RELOAD_MS = 5000

/** Words the refusal for a person, when someone else has restored or erased the file first. */
function explainGone({ path }: TrashEntry, error: unknown): never {
  throw isRefusal(error, 'not_found') ? new StockpotError('not_found', `“${path}” is no longer in the trash.`) : error
}

async function restore(entry: TrashEntry, path?: string): Promise<void> {
  const file = await api
    .post<FileEntry>(`/api/trash/${entry.id}/restore`, { path })
    .catch((error) => explainGone(entry, error))
  const open = { label: 'Open', run: () => navigate(hrefOf(file)) }
  toast(`“${file.path}” is back.`, file.kind === 'document' ? open : undefined)
}

function RestoreElsewhere({ entry, onClose }: { entry: TrashEntry; onClose(): void }): VNode {
  const taken = entry.path
  const stem = isRecipePath(taken) ? recipeStemOf(taken) : joinPath(folderOf(taken), stemOf(taken))
  const [path, setPath] = useState(`${stem} (restored)${taken.slice(stem.length)}`)
  return (
    <FormDialog title="That name is taken" action="Restore" onSubmit={() => restore(entry, path)} onClose={onClose}>
      <p>Another file is at “{taken}” now. Both can stay, under different names.</p>
      <Field label="Restore as" value={path} onValue={setPath} required autofocus />
    </FormDialog>
  )
}

const WHAT_GOES =
  'History and suggestions go too, and so do the assistant’s answers that drew on them. This cannot be undone. Earlier backups keep their copies.'

function confirmPurge(entry: TrashEntry, reload: () => void): void {
  const { id, path } = entry
  confirmThen({
    title: 'Delete for good?',
    text: `“${path}” will be erased. ${WHAT_GOES}`,
    action: 'Delete for good',
    danger: true,
    onSubmit: async () => {
      await api
        .delete(`/api/trash/${id}`)
        .catch((error) => explainGone(entry, error))
        .finally(reload)
      toast(`“${path}” is deleted for good.`)
    },
  })
}

function confirmEmpty(ids: number[], reload: () => void): void {
  const files = ids.length
  confirmThen({
    title: 'Empty the trash?',
    text: `${files === 1 ? 'The one file' : `All ${files.toLocaleString()} files`} in the trash will be erased, with any suggested files that were turned down. ${WHAT_GOES}`,
    action: 'Delete for good',
    danger: true,
    onSubmit: async () => {
      let purged = 0
      for (let start = 0; start < files; start += IDS_PER_REQUEST) {
        const body = { ids: ids.slice(start, start + IDS_PER_REQUEST) }
        purged += (await api.delete<{ purged: number }>('/api/trash', body).finally(reload)).purged
      }
      toast(`Deleted ${count(purged, 'file')} for good.`)
    },
  })
}

function TrashRow({ entry, reload }: { entry: TrashEntry; reload(): void }): VNode {
  const [busy, setBusy] = useState(false)
  const onRestore = async (): Promise<void> => {
    if (busy) return
    setBusy(true)
    await restore(entry).catch((error) => {
      if (isRefusal(error, 'conflict')) openDialog((close) => <RestoreElsewhere entry={entry} onClose={close} />)
      else toastFailure(error)
    })
    setBusy(false)
    reload()
  }
  return (
    <li>
      <FileIcon file={entry} />
      <span class="listing-text">
        <strong>{entry.path}</strong>
        <span class="soft small">
          By {entry.deleted_by}, {timeAgo(entry.deleted_at)}
        </span>
      </span>
      {may('recipes:write') && (
        <Button icon={Undo2} compact once aria-label={`Restore ${entry.path}`} onClick={onRestore}>
          Restore
        </Button>
      )}
      {may('admin') && (
        <IconButton icon={Trash2} label={`Delete ${entry.path} for good`} onClick={() => confirmPurge(entry, reload)} />
      )}
    </li>
  )
}

export function TrashPage(): VNode {
  const [most, setMost] = useState(PAGE)
  const load = (signal: AbortSignal): Promise<TrashEntry[]> => api.list('/api/trash', 'entries', {}, signal)
  const { value: entries, error, reload } = useAnswer(load, [], [places.value])
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), RELOAD_MS)
    return () => clearInterval(timer)
  }, [])
  const actions = may('admin') && !!entries?.length && (
    <Button
      icon={Trash2}
      onClick={() =>
        confirmEmpty(
          entries.map(({ id }) => id),
          reload,
        )
      }
    >
      Empty the trash
    </Button>
  )
  return (
    <Page
      narrow
      title="Trash"
      actions={actions}
      lead={!!entries?.length && 'A restored file comes back with its history.'}
    >
      {!entries && (error ? <Failed error={error} retry={reload} /> : <Loading />)}
      {entries?.length === 0 && (
        <Empty icon={Trash2} title="The trash is empty">
          Whatever anyone deletes, person or agent, waits here and can be brought back.
        </Empty>
      )}
      {!!entries?.length && (
        <ul class="listing card">
          {entries.slice(0, most).map((entry) => (
            <TrashRow key={entry.id} entry={entry} reload={reload} />
          ))}
        </ul>
      )}
      {entries && entries.length > most && <More shown={most} onMore={() => setMost(most + PAGE)} />}
    </Page>
  )
}
