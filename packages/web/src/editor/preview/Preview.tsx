import { project } from '@stockpot/core'
import { Eye } from 'lucide-preact'
import type { VNode } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { isRecipeAt } from '../../connection/files.ts'
import { Empty } from '../../design/states.tsx'
import { lazyPage } from '../../shell/lazyPage.tsx'
import type { Editor } from '../Editor.ts'
import { Backlinks } from './Backlinks.tsx'
import { NotePreview } from './NotePreview.tsx'
import type { RecipeCheck } from './useRecipeCheck.ts'

const RecipePreview = lazyPage(async () => (await import('./RecipePreview.tsx')).RecipePreview)

interface PreviewProps {
  editor: Editor
  path: string
  /** Whether the whole file is only suggested so far, and so has no text but its suggestion. */
  proposed: boolean
  parser: RecipeCheck['parser']
}

export function Preview({ editor, path, proposed, parser }: PreviewProps): VNode {
  const [accepted, setAccepted] = useState(proposed)
  const marked = editor.marked.value
  const shown = useMemo(() => project(marked, accepted ? 'accepted' : 'base'), [marked, accepted])
  // Each reading of the text renders this, and is no news to the backlinks.
  const backlinks = useMemo(() => <Backlinks id={editor.live.id} path={path} />, [editor, path])
  const content = (): VNode => {
    if (!/\S/.test(shown.text)) {
      return (
        <Empty icon={Eye} title="Nothing to show yet">
          The text appears here as it is written.
        </Empty>
      )
    }
    if (!isRecipeAt(path)) return <NotePreview editor={editor} shown={shown} />
    return <RecipePreview live={editor.live} parser={parser} text={shown.text} />
  }
  return (
    <section class="editor-preview" aria-label="Preview">
      {marked.marks.length > 0 && (
        <div class="editor-preview-bar">
          <h2 class="eyebrow">Preview</h2>
          <label class="row small soft">
            <input type="checkbox" checked={accepted} onChange={() => setAccepted(!accepted)} />
            With suggestions accepted
          </label>
        </div>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and keys must be able to scroll it */}
      <div class="editor-preview-body" tabIndex={0}>
        {content()}
      </div>
      {backlinks}
    </section>
  )
}
