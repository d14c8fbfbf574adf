// The edits behind the recipe's buttons and fields. They go through the view, so with Suggesting on they are suggestions.
import { asComponent, type ComponentKind, type RecipeFields, writeField } from '@stockpot/cooklang'
import { type Projection, project } from '@stockpot/core'
import { marksField } from '@stockpot/editor'
import { toast } from '../../design/toasts.tsx'
import type { Editor } from '../Editor.ts'
import { cooklangTokens } from '../text/cooklang-tokens.ts'

const EXAMPLES: Record<ComponentKind, string> = {
  ingredient: 'an ingredient, such as “200 g flour”',
  cookware: 'a pan or a tool, such as “large pot”',
  timer: 'a length of time, such as “10 minutes”',
}

export function markSelection({ view }: Editor, kind: ComponentKind): void {
  const { state } = view
  const { main } = state.selection
  const chosen = (main.empty && state.wordAt(main.head)) || main
  const selected = state.sliceDoc(chosen.from, chosen.to)
  const words = selected.trim().replace(/[.,;:!?]+$/, '')
  const from = chosen.from + selected.indexOf(words)
  const to = from + words.length
  const line = state.doc.lineAt(from)
  const isMarked = cooklangTokens(line.text).some(
    (token) => !['comment', 'quote'].includes(token.kind) && line.from + token.from < to && from < line.from + token.to,
  )
  const insert = isMarked ? undefined : asComponent(kind, words)
  if (insert)
    view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length }, userEvent: 'input' })
  else toast(isMarked ? 'Those words are marked already.' : `First select the words for ${EXAMPLES[kind]}.`)
  view.focus()
}

/** The text that the fields show: while suggesting, with the suggestions in it. */
function textOfFields({ view: { state }, mode }: Editor): Projection {
  const marked = { text: state.doc.toString(), marks: state.field(marksField) }
  return project(marked, mode.peek() === 'suggesting' ? 'accepted' : 'base')
}

export function setField(editor: Editor, field: keyof RecipeFields, value: string): void {
  const shown = textOfFields(editor)
  const splice = writeField(shown.text, field, value)
  if (!splice) return
  const changes = shown
    .toStoredSplices(splice)
    .map(({ at, remove = 0, insert }) => ({ from: at, to: at + remove, insert }))
  editor.view.dispatch({ changes, userEvent: 'input' })
}
