import { slugify } from '@stockpot/cooklang'
import type { DocumentText } from '@stockpot/core'
import { canSee, isMenuPath, joinPath, normalizeFolder, StockpotError } from '@stockpot/core'
import { CookingPot, FileText, FileUp, FolderUp, Link, Plus } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { files, setFiles, withChanges } from '../connection/files.ts'
import { currentSession, may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { FormDialog, openDialog } from '../design/Dialog.tsx'
import { Field } from '../design/Field.tsx'
import { Menu, type MenuItem } from '../design/Menu.tsx'
import { importHref } from '../importing/pasted.ts'
import { address, navigate } from '../shell/router.ts'
import { checkedName } from './actions.tsx'
import { FolderField } from './FolderField.tsx'
import { chooseAndImport } from './importing.tsx'
import { justMade } from './just-made.ts'

/** Where something new goes unless the person says otherwise: the folder or category on show, if they may use it. */
export function folderOnShow(): string {
  const { searchParams } = address.value
  const { principal } = currentSession()
  const category = searchParams.get('category')
  const folder = searchParams.get('folder') ?? (category === 'uncategorized' ? '' : category) ?? ''
  return canSee(principal, joinPath(folder, 'file')) ? folder : (principal.folders?.[0] ?? '')
}

export async function createAndOpen(path: string, text: string): Promise<void> {
  const { id, ...made } = await api.post<DocumentText>('/api/documents', { path, text })
  // The editor would take a document that the feed has not brought yet for one that is gone.
  if (!files.peek().has(id)) {
    const entry = { id, path: made.path, revision: made.revision, pending: made.pending, size: text.length, hash: '' }
    setFiles(withChanges(files.peek(), [{ ...entry, kind: 'document', updated_at: new Date().toISOString() }]))
  }
  justMade.id = id
  navigate(isMenuPath(path) ? `/plan/${id}` : `/d/${id}`)
}

function recipeTemplate(title: string): string {
  const plain = /^\p{L}[\p{L}\p{N} '’,()-]*$/u.test(title) && !/^(true|false|null)$/i.test(title)
  return `---\ntitle: ${plain ? title : JSON.stringify(title)}\nservings: 4\n---\n\n`
}

function NewRecipe({ onClose }: { onClose(): void }): VNode {
  const [title, setTitle] = useState('')
  const [category, setCategory] = useState(folderOnShow)
  const known = useAnswer((signal) => api.get<{ categories: string[] }>('/api/categories', {}, signal), [])
  const submit = (): Promise<void> => {
    const slug = slugify(title)
    if (!slug) throw new StockpotError('invalid', 'Give a title with at least one letter or digit.')
    return createAndOpen(joinPath(normalizeFolder(category.trim()), `${slug}.cook`), recipeTemplate(title.trim()))
  }
  const choices = known.value?.categories.filter((name) => name !== 'uncategorized') ?? []
  return (
    <FormDialog title="New recipe" action="Create" onSubmit={submit} onClose={onClose}>
      <Field label="Title" value={title} onValue={setTitle} required autofocus />
      <FolderField label="Category" choices={choices} value={category} onValue={setCategory} />
    </FormDialog>
  )
}

function NewNote({ onClose }: { onClose(): void }): VNode {
  const [name, setName] = useState('')
  const [folder, setFolder] = useState(folderOnShow)
  const submit = (): Promise<void> => {
    const title = checkedName(name).replace(/\.md$/i, '')
    return createAndOpen(joinPath(normalizeFolder(folder.trim()), `${title}.md`), `# ${title}\n\n`)
  }
  return (
    <FormDialog title="New note" action="Create" onSubmit={submit} onClose={onClose}>
      <Field label="Name" value={name} onValue={setName} required autofocus />
      <FolderField value={folder} onValue={setFolder} />
    </FormDialog>
  )
}

export function newRecipe(): void {
  openDialog((close) => <NewRecipe onClose={close} />)
}

const CREATIONS: MenuItem[] = [
  { label: 'Recipe', icon: CookingPot, run: newRecipe },
  { label: 'From a link or text…', icon: Link, run: () => navigate(importHref(folderOnShow())) },
  { label: 'Note', icon: FileText, run: () => openDialog((close) => <NewNote onClose={close} />) },
  { label: 'Import files…', icon: FileUp, run: () => chooseAndImport('files', folderOnShow()) },
  { label: 'Import a folder…', icon: FolderUp, run: () => chooseAndImport('folder', folderOnShow()) },
]

export function NewMenu({ quiet }: { quiet?: boolean }): VNode | null {
  if (!may('recipes:write')) return null
  return (
    <Menu label="New" items={CREATIONS} button={{ icon: Plus, look: quiet ? 'quiet' : 'primary', compact: quiet }} />
  )
}
