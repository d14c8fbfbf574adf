import './importing.css'
import { convertText, type ImportReport, type LineRole, type TextConversion } from '@stockpot/cooklang'
import { isRecipePath, isRefusal, messageOf, nameOf, normalizeFolder, recipeStemOf } from '@stockpot/core'
import { Lock } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { may } from '../connection/session.ts'
import { Button, LinkButton } from '../design/Button.tsx'
import { Page } from '../design/Page.tsx'
import { Empty, Notice } from '../design/states.tsx'
import { toast } from '../design/toasts.tsx'
import { useSettled } from '../design/useSettled.ts'
import { folderOnShow } from '../library/create.tsx'
import { FolderField } from '../library/FolderField.tsx'
import { address, hrefOf, navigate } from '../shell/router.ts'
import { linkIn, sharedIn } from './links.ts'
import { pasted } from './pasted.ts'
import { SourceLines } from './SourceLines.tsx'
import { TextPreview } from './TextPreview.tsx'

type Roles = Record<number, LineRole>

function previewOf(text: string, roles: Roles): { conversion?: TextConversion; refusal?: string } {
  if (text.trim() === '' || linkIn(text)) return {}
  try {
    return { conversion: convertText(text, roles) }
  } catch (error) {
    if (!isRefusal(error)) throw error
    return { refusal: error.message }
  }
}

function Outcome({ files, problems }: ImportReport): VNode {
  const recipes = files.filter(({ path }) => isRecipePath(path))
  return (
    <div class="stack" role="status">
      <Notice failure={recipes.length === 0}>
        <strong>{recipes.length > 0 ? 'Saved.' : 'Nothing was saved.'}</strong>
        {problems.map(({ message }, index) => (
          <p key={index}>{message}</p>
        ))}
        {recipes.length === 0 && <p>If the page shows a recipe, copy its text and paste that here.</p>}
      </Notice>
      <div class="row">
        {recipes.map((file) => (
          <LinkButton key={file.id} look="primary" href={hrefOf(file)}>
            Open {recipeStemOf(nameOf(file.path))}
          </LinkButton>
        ))}
      </div>
    </div>
  )
}

function ImportForm(): VNode {
  const [folder, setFolder] = useState(folderOnShow)
  const [roles, setRoles] = useState<Roles>({})
  const [busy, setBusy] = useState(false)
  const [failure, setFailure] = useState<string>()
  const [report, setReport] = useState<ImportReport>()
  const field = useRef<HTMLTextAreaElement>(null)
  // Any site can link here, so what is shared only fills the field in.
  useLayoutEffect(() => {
    const shared = sharedIn(address.value.searchParams)
    if (!shared) return
    pasted.value = shared
    navigate('/import', { replace: true })
  }, [])
  useEffect(() => void (pasted.value === '' && field.current?.focus()), [])

  const text = pasted.value
  const link = linkIn(text)
  const settled = useSettled(text)
  const { conversion, refusal } = useMemo(() => previewOf(settled, roles), [settled, roles])
  const change = (next: string): void => {
    // Choices are kept by line number.
    if (next.split('\n').length !== text.split('\n').length) setRoles({})
    pasted.value = next
    setFailure(undefined)
    setReport(undefined)
  }
  const save = async (event: Event): Promise<void> => {
    event.preventDefault()
    if (busy) return
    setBusy(true)
    setFailure(undefined)
    try {
      const given = { folder: normalizeFolder(folder.trim()), ...(link ? { url: link.href } : { text, roles }) }
      const answer = await api.post<ImportReport>(`/api/import/${link ? 'url' : 'text'}`, given)
      const [recipe, ...others] = answer.files.filter(({ path }) => isRecipePath(path))
      if (recipe && pasted.value === text) pasted.value = ''
      // The preview has shown a text's problems already.
      if (!recipe || others.length > 0 || (link && answer.problems.length > 0)) return setReport(answer)
      if (recipe.outcome !== 'created') toast('This recipe was already here.')
      if (field.current?.isConnected) navigate(hrefOf(recipe))
    } catch (error) {
      setFailure(messageOf(error))
    } finally {
      setBusy(false)
    }
  }
  return (
    <form class="stack import-form" onSubmit={save}>
      <div class="field">
        <label class="field-label" for="import-source">
          Link or text
        </label>
        <textarea
          id="import-source"
          class="input"
          ref={field}
          rows={5}
          placeholder="Paste a recipe's link, or its title, ingredients and steps."
          value={text}
          onInput={(event) => change(event.currentTarget.value)}
          onKeyDown={(event) => event.key === 'Enter' && link?.href === text.trim() && save(event)}
        />
        {refusal && <p class="field-hint">{refusal}</p>}
      </div>
      {report && <Outcome {...report} />}
      {conversion && !link && text !== '' && (
        <TextPreview conversion={conversion}>
          <SourceLines
            source={text}
            lines={conversion.lines}
            onSource={change}
            onRole={(line, role) => setRoles({ ...roles, [line]: role })}
          />
        </TextPreview>
      )}
      <FolderField label="Category" value={folder} onValue={setFolder} />
      {failure && <Notice failure>{failure}</Notice>}
      <div class="row">
        <Button type="submit" look="primary" disabled={busy || text === '' || !(link || conversion)}>
          {link
            ? `${busy ? 'Fetching' : 'Import'} from ${link.hostname.replace(/^www\./, '')}${busy ? '…' : ''}`
            : 'Save recipe'}
        </Button>
      </div>
    </form>
  )
}

export function ImportPage(): VNode {
  return (
    <Page title="Import a recipe">
      {may('recipes:write') ? (
        <ImportForm />
      ) : (
        <Empty icon={Lock} title="You cannot add recipes">
          Ask the owner for the right to write.
        </Empty>
      )}
    </Page>
  )
}
