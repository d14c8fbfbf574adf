import type { EditorState } from '@codemirror/state'
import { type Command, EditorView } from '@codemirror/view'
import { hasScope, messageOf, type SuggestionInfo, seenOf } from '@stockpot/core'
import { cardOf } from '../marks/card.ts'
import { asShown, marksAtCaret, marksField } from '../marks/field.ts'
import { type Bound, boundTo } from './EmbeddedDocument.ts'

export type Action = 'accept' | 'reject' | 'withdraw'

/** Of two that meet at the caret, the one that starts there, which is where stepping puts it. */
export function suggestionAtCaret(state: EditorState): SuggestionInfo | undefined {
  const bound = state.facet(boundTo)
  const mark = bound && marksAtCaret(state).at(-1)
  return mark && cardOf(bound.editor.live, asShown(state, mark))
}

export function actionsOn({ principal }: Bound, { mine }: SuggestionInfo): Action[] {
  if (hasScope(principal(), 'recipes:write')) return ['accept', 'reject']
  return mine && hasScope(principal(), 'recipes:suggest') ? ['withdraw'] : []
}

/** The text changes when the server's update comes. A refusal is shown to the person. */
export async function settle(
  { editor, notify }: Bound,
  shown: SuggestionInfo,
  action: Action,
  reason = '',
): Promise<void> {
  const { connection, server } = editor.live
  const body = action === 'withdraw' ? {} : { seen: seenOf(shown), reason: reason.trim() || undefined }
  try {
    await connection.committed()
    await server.post(`/api/suggestions/${encodeURIComponent(shown.id)}/${action}`, body)
  } catch (error) {
    notify(messageOf(error))
  }
}

export function settling(action: Action): Command {
  return ({ state }) => {
    const [bound, shown] = [state.facet(boundTo), suggestionAtCaret(state)]
    if (!bound || !shown) return false
    if (!(action === 'withdraw' ? shown.mine : actionsOn(bound, shown).includes(action))) return false
    void settle(bound, shown, action)
    return true
  }
}

/** To the next suggestion or the one before, round the ends. */
export function stepping(by: 1 | -1): Command {
  return (view) => {
    const marks = view.state.field(marksField, false) ?? []
    const { head } = view.state.selection.main
    const nearest = by === 1 ? marks.find(({ from }) => from > head) : marks.findLast(({ to }) => to <= head)
    const mark = nearest ?? marks.at(by === 1 ? 0 : -1)
    if (!mark) return false
    const effects = EditorView.scrollIntoView(mark.from, { y: 'center' })
    view.dispatch({ selection: { anchor: mark.from }, effects, userEvent: 'select' })
    return true
  }
}

export const switchSuggesting: Command = ({ state }) => {
  const bound = state.facet(boundTo)
  if (!bound || !hasScope(bound.principal(), 'recipes:write')) return false
  bound.editor.suggesting.value = !bound.editor.suggesting.peek()
  return true
}

export function travelling(way: 'undo' | 'redo'): Command {
  return ({ state }) => {
    const editor = state.facet(boundTo)?.editor
    editor?.[way]()
    return editor !== undefined
  }
}
