// Renaming, moving and trashing, for every screen that shows a file or a folder.
import type { FileEntry, RecipeSummary } from '@stockpot/core'
import {
  fileRoute,
  folderOf,
  ignoring,
  isInside,
  isRecipePath,
  isRefusal,
  joinPath,
  nameOf,
  normalizeFolder,
  normalizePath,
  recipeStemOf,
  StockpotError,
  stemOf,
} from '@stockpot/core'
import { Download, FolderInput, PencilLine, Trash2 } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { isRecipeAt, places } from '../connection/files.ts'
import { may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { confirmThen, FormDialog, openDialog } from '../design/Dialog.tsx'
import { Field } from '../design/Field.tsx'
import type { MenuItem } from '../design/Menu.tsx'
import { toast, toastFailure } from '../design/toasts.tsx'
import { count } from '../design/wording.ts'
import { address, folderHref, navigate } from '../shell/router.ts'
import { FolderField } from './FolderField.tsx'
import { folderPaths } from './folders.ts'

/** A document, unless `kind` says otherwise. */
export type FileRef = Pick<FileEntry, 'id' | 'path'> & Partial<Pick<FileEntry, 'kind'>>

const routeOf = ({ id, kind }: FileRef): string => `/api/${kind === 'attachment' ? 'attachments' : 'documents'}/${id}`

export function checkedName(name: string): string {
  if (!name.includes('/')) return name.trim()
  throw new StockpotError('invalid', 'A name cannot hold "/", which separates folders. Use another character.')
}

interface Relocation {
  path: string
  /** The ending that a new name keeps. */
  extension: string
  /** The id of a recipe, whose name is its title. */
  recipe?: number
  relocate(path: string, title?: string): Promise<unknown>
  onClose(): void
}

function RenameDialog({ path, extension, recipe, relocate, onClose }: Relocation): VNode {
  const [changed, setName] = useState<string>()
  const title = useAnswer(
    async (signal) => recipe && (await api.get<RecipeSummary>(`/api/recipes/${recipe}`, {}, signal)).title,
    [],
  ).value
  const current = title || nameOf(path).slice(0, nameOf(path).length - extension.length)
  const name = changed ?? current
  const submit = async (): Promise<unknown> => {
    if (changed === undefined) return undefined
    const stem = extension && name.trim().endsWith(extension) ? name.trim().slice(0, -extension.length) : name.trim()
    // A title may hold a slash, which its file's name cannot.
    const typed = normalizePath(checkedName(recipe ? stem.replaceAll('/', '-') : stem))
    return relocate(joinPath(folderOf(path), typed + extension), recipe ? stem : undefined)
  }
  return (
    <FormDialog
      title={`Rename “${recipe ? current : nameOf(path)}”`}
      action="Rename"
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label="Name" hint="Links to it are updated too." value={name} onValue={setName} required autofocus />
    </FormDialog>
  )
}

function MoveDialog({ path, relocate, onClose }: Relocation): VNode {
  const [folder, setFolder] = useState(folderOf(path))
  const known = useAnswer((signal) => api.get<{ categories: string[] }>('/api/categories', {}, signal), [])
  const categories = known.value?.categories.filter((name) => name !== 'uncategorized') ?? []
  const choices = [...new Set([...folderPaths.value, ...categories])].sort(new Intl.Collator().compare)
  const submit = async (): Promise<void> => {
    const to = normalizeFolder(folder.trim())
    await relocate(joinPath(to, nameOf(path)))
    toast(`Moved “${nameOf(path)}” to ${to || 'the top of the library'}.`)
  }
  return (
    <FormDialog title={`Move “${nameOf(path)}”`} action="Move" onSubmit={submit} onClose={onClose}>
      <FolderField choices={choices} value={folder} onValue={setFolder} />
    </FormDialog>
  )
}

function relocationActions(relocation: Omit<Relocation, 'onClose'>): MenuItem[] {
  const open = (Form: typeof MoveDialog) => (): void => openDialog((close) => <Form {...relocation} onClose={close} />)
  return [
    { label: 'Rename…', icon: PencilLine, run: open(RenameDialog) },
    { label: 'Move…', icon: FolderInput, run: open(MoveDialog) },
  ]
}

async function trashFile(file: FileRef): Promise<void> {
  await api.delete(routeOf(file))
  const undo = (): Promise<unknown> => api.post(`/api/trash/${file.id}/restore`).catch(toastFailure)
  toast(`“${nameOf(file.path)}” is in the trash.`, { label: 'Undo', run: undo })
  if (new RegExp(`^/[dr]/${file.id}(/|$)`).test(address.value.pathname)) navigate('/')
}

function askToTrashFolder(folder: string): void {
  const inside = places.value.filter(({ path }) => isInside(path, folder))
  const trashed: FileRef[] = []
  const undo = async (): Promise<void> => {
    // A picture may have come back with its recipe.
    for (const { id } of trashed)
      await api.post(`/api/trash/${id}/restore`).catch((error) => isRefusal(error, 'not_found') || toastFailure(error))
  }
  const onSubmit = async (): Promise<void> => {
    // After a failure the dialog stays open, and a second try goes on from there.
    for (const file of inside.slice(trashed.length)) {
      await api.delete(routeOf(file)).catch(ignoring('not_found'))
      trashed.push(file)
    }
    toast(`“${nameOf(folder)}” is in the trash.`, { label: 'Undo', run: undo })
    if (address.value.searchParams.get('folder') === folder) navigate(folderHref(folderOf(folder)))
  }
  const text = `It holds ${count(inside.length, 'file')}. Each can be restored from the trash.`
  confirmThen({
    title: `Move “${nameOf(folder)}” to the trash?`,
    text,
    action: 'Move to trash',
    danger: true,
    onSubmit,
  })
}

function download(path: string): void {
  Object.assign(document.createElement('a'), { href: fileRoute(path), download: nameOf(path) }).click()
}

/** The menu entries for a file, as far as the person's role allows them. */
export function fileActions(file: FileRef): MenuItem[] {
  const downloading = { label: 'Download', icon: Download, run: () => download(file.path) }
  if (!may('recipes:write')) return [downloading]
  return [
    ...relocationActions({
      path: file.path,
      extension: isRecipePath(file.path)
        ? file.path.slice(recipeStemOf(file.path).length)
        : nameOf(file.path).slice(stemOf(file.path).length),
      recipe: isRecipeAt(file.path) ? file.id : undefined,
      relocate: (path, title) => api.patch(routeOf(file), { path, title }),
    }),
    downloading,
    { label: 'Move to trash', icon: Trash2, danger: true, run: () => trashFile(file).catch(toastFailure) },
  ]
}

export function folderActions(folder: string): MenuItem[] {
  if (!may('recipes:write') || folder === '') return []
  const relocate = async (to: string): Promise<void> => {
    await api.post('/api/folders/move', { from: folder, to })
    if (address.value.searchParams.get('folder') === folder) navigate(folderHref(to), { replace: true })
  }
  return [
    ...relocationActions({ path: folder, extension: '', relocate }),
    { label: 'Move to trash…', icon: Trash2, danger: true, run: () => askToTrashFolder(folder) },
  ]
}
