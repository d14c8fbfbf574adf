import type { FileEntry, TrashEntry } from '@stockpot/core'
import { extensionOf, folderOf, isRefusal, joinPath, stemOf } from '@stockpot/core'
import { Trash2, Undo2 } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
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
import { timeAgo } from '../design/wording.ts'
import { hrefOf, navigate } from '../shell/router.ts'
import { FileIcon } from './FileIcon.tsx'

const PAGE = 100

async function restore(id: number, path?: string): Promise<void> {
  const file = await api.post<FileEntry>(`/api/trash/${id}/restore`, { path })
  const open = { label: 'Open', run: () => navigate(hrefOf(file)) }
  toast(`“${file.path}” is back.`, file.kind === 'document' ? open : undefined)
}

function RestoreElsewhere({ entry, onClose }: { entry: TrashEntry; onClose(): void }): VNode {
  const { id, path: taken } = entry
  const [path, setPath] = useState(joinPath(folderOf(taken), `${stemOf(taken)} (restored)${extensionOf(taken)}`))
  return (
    <FormDialog title="That name is taken" action="Restore" onSubmit={() => restore(id, path)} onClose={onClose}>
      <p>Another file is at “{taken}” now. Both can stay, under different names.</p>
      <Field label="Restore as" value={path} onValue={setPath} required autofocus />
    </FormDialog>
  )
}

const WHAT_GOES =
  'History and suggestions go too, and so do the assistant’s answers that drew on them. This cannot be undone. Earlier backups keep their copies.'

function confirmPurge({ id, path }: TrashEntry, reload: () => void): void {
  confirmThen({
    title: 'Delete for good?',
    text: `“${path}” will be erased. ${WHAT_GOES}`,
    action: 'Delete for good',
    danger: true,
    onSubmit: async () => {
      await api.delete(`/api/trash/${id}`).finally(reload)
      toast(`“${path}” is deleted for good.`)
    },
  })
}

function confirmEmpty(files: number, reload: () => void): void {
  confirmThen({
    title: 'Empty the trash?',
    text: `${files === 1 ? 'The one file' : `All ${files.toLocaleString()} files`} in the trash will be erased. ${WHAT_GOES}`,
    action: 'Delete for good',
    danger: true,
    onSubmit: async () => {
      await api.delete('/api/trash').finally(reload)
      toast('The trash is emptied.')
    },
  })
}

function TrashRow({ entry, reload }: { entry: TrashEntry; reload(): void }): VNode {
  const onRestore = (): Promise<void> =>
    restore(entry.id).catch((error) => {
      if (isRefusal(error, 'conflict')) openDialog((close) => <RestoreElsewhere entry={entry} onClose={close} />)
      else toastFailure(error)
    })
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
        <Button icon={Undo2} compact aria-label={`Restore ${entry.path}`} onClick={onRestore}>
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
  const actions = may('admin') && !!entries?.length && (
    <Button icon={Trash2} onClick={() => confirmEmpty(entries.length, reload)}>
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
