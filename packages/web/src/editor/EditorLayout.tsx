// The text, with the preview and the suggestion under review beside it or in its place.
import { useComputed } from '@preact/signals'
import type { FileEntry } from '@stockpot/core'
import type { LiveDocument } from '@stockpot/editor'
import type { RefObject, VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { isRecipeAt } from '../connection/files.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { justMade } from '../library/just-made.ts'
import { storedSignal } from '../offline/stored-signal.ts'
import { lazyPage } from '../shell/lazyPage.tsx'
import { Editor } from './Editor.ts'
import { usePageKeys } from './keys.tsx'
import { Preview } from './preview/Preview.tsx'
import { Problems } from './preview/Problems.tsx'
import { useRecipeCheck } from './preview/useRecipeCheck.ts'
import { Toolbar } from './Toolbar.tsx'
import { syntaxOf } from './text/highlighting.ts'
import { useFreshDetails } from './useFreshDetails.ts'
import { useMargin } from './useMargin.ts'

/** Below this many pixels, two columns would each be too narrow to read. */
const TWO_COLUMNS = 760

/** Below this many, the margin with its comments takes the preview's place. */
const THREE_COLUMNS = 1340

const ReviewPanel = lazyPage(async () => (await import('./review/ReviewPanel.tsx')).ReviewPanel, null)

const previewBeside = storedSignal('preview', true)

/** What the page shows of its file. None of it changes with a key. */
export type OpenFile = Pick<FileEntry, 'id' | 'path' | 'proposed'>

function useNarrower(root: RefObject<HTMLElement | null>, width: number): boolean {
  const [narrow, setNarrow] = useState(innerWidth < width)
  useLayoutEffect(() => {
    const measure = (): void => setNarrow((root.current?.offsetWidth ?? 0) < width)
    const observer = new ResizeObserver(measure)
    if (root.current) observer.observe(root.current)
    measure()
    return () => observer.disconnect()
  }, [])
  return narrow
}

export function EditorLayout({ live, file }: { live: LiveDocument; file: OpenFile }): VNode {
  const [editor] = useState(() => new Editor(live))
  const root = useRef<HTMLDivElement>(null)
  const text = useRef<HTMLDivElement>(null)
  const narrow = useNarrower(root, TWO_COLUMNS)
  const crowded = useNarrower(root, THREE_COLUMNS)
  const [margin, setMargin] = useMargin(editor)
  const [previewTab, setPreviewTab] = useState(false)
  const { parser, problems } = useRecipeCheck(editor)
  const tools = useAnswer(async () => (isRecipeAt(file.path) ? import('./recipe/RecipeTools.tsx') : undefined), [])
  const RecipeTools = tools.value?.RecipeTools
  const reviewing = useComputed(() => editor.review.place.value !== undefined)
  usePageKeys(editor)
  useLayoutEffect(() => {
    text.current?.append(editor.view.dom)
    editor.review.begin()
    if (justMade.id === file.id) {
      justMade.id = undefined
      editor.view.dispatch({ selection: { anchor: editor.view.state.doc.length } })
      editor.view.focus()
    }
    return () => {
      // Leaving a field writes it.
      root.current?.querySelector<HTMLElement>('.recipe-field :focus')?.blur()
      editor.destroy()
    }
  }, [])
  useFreshDetails(live)

  const previewing = narrow ? previewTab : previewBeside.value && !(margin && crowded)
  const layout = !previewing ? 'text' : narrow ? 'preview' : 'both'
  const setPreviewing = (shown: boolean): void => {
    setMargin(false)
    if (narrow) setPreviewTab(shown)
    else previewBeside.value = shown
  }
  return (
    <div ref={root} class="editor-layout" data-layout={layout}>
      <Toolbar editor={editor} narrow={narrow} previewing={previewing} onPreviewing={setPreviewing} />
      <div class="editor-sheet">
        {RecipeTools && <RecipeTools editor={editor} />}
        <div ref={text} class={`editor-text ${syntaxOf(file.path)}-text`} />
        <Problems view={editor.view} problems={problems} />
      </div>
      {layout !== 'preview' && reviewing.value && <ReviewPanel editor={editor} docked={layout === 'text'} />}
      {previewing && <Preview editor={editor} path={file.path} proposed={file.proposed === true} parser={parser} />}
    </div>
  )
}
