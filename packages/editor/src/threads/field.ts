// A document's threads in the editor's state. Between two placings, their passages move with each change.
import { type ChangeDesc, type EditorSelection, Facet, StateEffect, StateField } from '@codemirror/state'
import { Decoration, EditorView } from '@codemirror/view'
import type { Range, ThreadRecord } from '@stockpot/core'

/** The id of the comment that is being written and has no thread yet. */
export const DRAFT = 'draft'

export interface PlacedThread extends ThreadRecord {
  /** Its passage in the view. Null if it is on the whole document, and empty where a deleted passage was. */
  range: Range | null
  detached: boolean
}

export interface Threads {
  /** In the order of the text, after those with no passage. */
  all: PlacedThread[]
  /** The one that the person is at. */
  active: string | undefined
}

/** Whether the person may comment. It is true unless the page says otherwise, and the server has the last word. */
export const mayComment = Facet.define<boolean, boolean>({ combine: (values) => values.every(Boolean) })

/** Whether the person may choose between edits that met, which takes the right to write. */
export const mayChoose = Facet.define<boolean, boolean>({ combine: (values) => values.every(Boolean) })

/** How a passage is quoted, for a page that hides the text's syntax. */
export const quotedAs = Facet.define<(passage: string) => string>()

export const setThreads = StateEffect.define<PlacedThread[]>()
export const setActiveThread = StateEffect.define<string | undefined>()

function moved(thread: PlacedThread, changes: ChangeDesc): PlacedThread {
  if (!thread.range) return thread
  const from = changes.mapPos(thread.range.from, 1)
  return { ...thread, range: { from, to: Math.max(from, changes.mapPos(thread.range.to, -1)) } }
}

/** Of several around one place, the narrowest, which could be reached in no other way. */
function threadAt(threads: PlacedThread[], { main }: EditorSelection): string | undefined {
  const width = ({ range }: PlacedThread): number => (range ? range.to - range.from : 0)
  const around = threads.filter(({ range }) => range && main.empty && range.from <= main.head && main.head <= range.to)
  return around.sort((a, b) => width(a) - width(b))[0]?.id
}

export const threadsField = StateField.define<Threads>({
  create: () => ({ all: [], active: undefined }),
  update(before, transaction) {
    let { all, active } = before
    if (transaction.docChanged && all.length > 0) all = all.map((thread) => moved(thread, transaction.changes))
    if (transaction.isUserEvent('select')) active = threadAt(all, transaction.newSelection)
    for (const effect of transaction.effects) {
      if (effect.is(setThreads)) all = effect.value
      if (effect.is(setActiveThread)) active = effect.value
    }
    return all === before.all && active === before.active ? before : { all, active }
  },
  provide: (field) =>
    EditorView.decorations.from(field, ({ all, active }) =>
      Decoration.set(
        all.flatMap(({ id, range, status }) => {
          if (!range || range.from === range.to || status !== 'open') return []
          const look = id === active ? 'stockpot-commented stockpot-active' : 'stockpot-commented'
          return Decoration.mark({ class: look }).range(range.from, range.to)
        }),
        true,
      ),
    ),
})

export function goToThread(view: EditorView, id: string | undefined): void {
  const thread = view.state.field(threadsField).all.find((thread) => thread.id === id)
  const scroll = thread
    ? [EditorView.scrollIntoView(thread.range?.from ?? 0, { yMargin: view.scrollDOM.clientHeight / 4 })]
    : []
  view.dispatch({ effects: [setActiveThread.of(id), ...scroll] })
}
