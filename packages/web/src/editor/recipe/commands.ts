// The edits behind the recipe's buttons and fields. They go through the view, so with Suggesting on they are suggestions.
import { asComponent, asWords, type ComponentKind, type RecipeFields, withAmount, writeField } from '@stockpot/cooklang'
import { frontMatterEnd, overlaps, type Projection, project, type Range, type Splice } from '@stockpot/core'
import { marksField } from '@stockpot/editor'
import { toast } from '../../design/toasts.tsx'
import { capitalized } from '../../design/wording.ts'
import type { Editor } from '../Editor.ts'
import { cooklangTokens } from '../text/cooklang-tokens.ts'
import { MARKING } from './chips.ts'

const EXAMPLES: Record<ComponentKind, string> = {
  ingredient: 'an ingredient, such as “200 g flour”',
  cookware: 'a pan or a tool, such as “large pot”',
  timer: 'a length of time, such as “10 minutes”',
}

/** The text that the fields and buttons work on: while suggesting, with the suggestions in it. */
function shownText({ view: { state }, mode }: Editor): Projection {
  const marked = { text: state.doc.toString(), marks: state.field(marksField) }
  return project(marked, mode.peek() === 'suggesting' ? 'accepted' : 'base')
}

function changesFor(shown: Projection, splice: Splice): (Range & { insert?: string })[] {
  return shown.toStoredSplices(splice).map(({ at, remove = 0, insert }) => ({ from: at, to: at + remove, insert }))
}

/** What a button does to the chosen words, or why it does nothing. Words of its own kind become plain again. */
function planMarking(text: string, kind: ComponentKind, chosen: Range): Splice | string {
  const selected = text.slice(chosen.from, chosen.to)
  const words = selected.trim().replace(/[.,;:!?]+$/, '')
  const from = chosen.from + selected.indexOf(words)
  const range = { from, to: from + words.length }
  const tokens = cooklangTokens(text)
  const index = tokens.findIndex(
    (token) => overlaps(token, range) || (token.from < from && from === token.to && !words),
  )
  const first = tokens[index]?.kind === 'amount' ? index - 1 : index
  const [token, next] = [tokens[first], tokens[first + 1]]
  const lineStart = text.lastIndexOf('\n', from - 1) + 1
  if (token?.kind === kind) {
    const to = next?.kind === 'amount' ? next.to : token.to
    if (from < token.from || range.to > to) return 'Some of those words are marked already.'
    const insert = asWords(text.slice(token.from, to)) + (text[to] === '(' ? ' ' : '')
    return { at: token.from, remove: to - token.from, insert }
  }
  if (token && token.kind in EXAMPLES)
    return `Those words are marked already. Press ${capitalized(token.kind)} to take that off.`
  if (token || from < frontMatterEnd(text) || text.startsWith('>>', lineStart))
    return 'Only the words of a step can be marked.'
  const line = text.slice(lineStart).split('\n', 1)[0] ?? ''
  const wide = words ? withAmount(kind, line, { from: from - lineStart, to: range.to - lineStart }) : undefined
  const { from: at, to } = wide ? { from: wide.from + lineStart, to: wide.to + lineStart } : range
  const insert = asComponent(kind, text.slice(at, to))
  return insert ? { at, remove: to - at, insert } : `First select the words for ${EXAMPLES[kind]}.`
}

export function markSelection(editor: Editor, kind: ComponentKind): void {
  const { view } = editor
  const { main } = view.state.selection
  const chosen = (main.empty && view.state.wordAt(main.head)) || main
  const shown = shownText(editor)
  const plan = planMarking(shown.text, kind, { from: shown.toView(chosen.from), to: shown.toView(chosen.to) })
  if (typeof plan === 'string') toast(plan)
  else {
    const changes = view.state.changes(changesFor(shown, plan))
    const anchor = changes.mapPos(shown.after(plan.at + (plan.remove ?? 0)), 1)
    view.dispatch({ changes, selection: { anchor }, userEvent: MARKING })
  }
  view.focus()
}

export function setField(editor: Editor, field: keyof RecipeFields, value: string): void {
  const shown = shownText(editor)
  const splice = writeField(shown.text, field, value)
  if (splice) editor.view.dispatch({ changes: changesFor(shown, splice), userEvent: 'input' })
}
