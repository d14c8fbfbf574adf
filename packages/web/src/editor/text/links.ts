// Links in the text: underlined, and opened by Ctrl-click, by Alt-Enter, or from a tip at the caret.
import { syntaxTree } from '@codemirror/language'
import { type EditorState, type Extension, StateField } from '@codemirror/state'
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  showTooltip,
  type Tooltip,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view'
import { nameOf, overlaps, parseLinks, type Range } from '@stockpot/core'
import { marksIn, setMarks } from '@stockpot/editor'
import { places } from '../../connection/files.ts'
import { hrefOfAddress, webAddressAt } from '../../markdown/addresses.ts'
import { staysInApp } from '../../markdown/hrefs.ts'
import { linkedFile } from '../../markdown/targets.ts'
import { hrefOf, navigate } from '../../shell/router.ts'

/** How far from a place to look for the ends of a link, on a very long line. */
const REACH = 2000

interface ShownLink extends Range {
  label: string
  /** Undefined if nothing in the library has that name. */
  href: string | undefined
}

function webLinks(text: string): ShownLink[] {
  return [...text.matchAll(/https?:\/\/|www\./gi)].flatMap(({ index }) => {
    const address = webAddressAt(text, index) ?? ''
    const href = hrefOfAddress(address)
    return URL.canParse(href) ? { from: index, to: index + address.length, href, label: new URL(href).hostname } : []
  })
}

function linksIn(state: EditorState, path: string, range: Range): ShownLink[] {
  const from = Math.max(state.doc.lineAt(range.from).from, range.from - REACH)
  const text = state.sliceDoc(from, Math.min(state.doc.lineAt(range.to).to, range.to + REACH))
  // Cut off from the list that they belong to, indented lines would read as code. The syntax tree knows which are.
  const unindented = text.replace(/^[ \t>]+/gm, (indent) => '\n'.repeat(indent.length))
  const inLibrary = parseLinks(path, unindented).map((link) => {
    const file = linkedFile(link, path)
    return { ...link, label: file ? nameOf(file.path) : link.target, href: file && hrefOf(file) }
  })
  return [...inLibrary, ...webLinks(text)]
    .map((link) => ({ ...link, from: from + link.from, to: from + link.to }))
    .filter((link) => {
      const split = marksIn(state, link).some(({ markup }) => markup.some((unit) => overlaps(unit, link)))
      return link.from < link.to && !split && !syntaxTree(state).resolveInner(link.from, 1).name.includes('Code')
    })
}

export function follow(href: string | undefined): boolean {
  if (!href) return false
  if (staysInApp(href)) navigate(href)
  else open(href, '_blank', 'noopener,noreferrer')
  return true
}

function tipFor({ from, href, label }: ShownLink): Tooltip {
  const create = (): { dom: HTMLElement } => {
    const dom = Object.assign(document.createElement('div'), { className: 'editor-link-tip' })
    const target = href && !staysInApp(href) && { target: '_blank', rel: 'noopener noreferrer' }
    if (href) dom.append(Object.assign(document.createElement('a'), { href, textContent: `Open ${label}`, ...target }))
    else dom.textContent = 'Nothing in the library has this name'
    // The tip shows only while the text has the focus.
    dom.addEventListener('mousedown', (event) => event.preventDefault())
    return { dom }
  }
  return { pos: from, above: true, create }
}

/** `path` gives the document's path as it is now. */
export function links(path: () => string): Extension {
  const linkAt = (state: EditorState, at: number): ShownLink | undefined =>
    linksIn(state, path(), { from: at, to: at }).find(({ from, to }) => from <= at && at <= to)

  const underline = ({ state, visibleRanges: ranges }: EditorView): DecorationSet => {
    const shown = { from: ranges[0]?.from ?? 0, to: ranges.at(-1)?.to ?? 0 }
    const placed = linksIn(state, path(), shown).map(({ from, to, href }) =>
      Decoration.mark({ class: href ? 'editor-link' : 'editor-link unresolved' }).range(from, to),
    )
    return Decoration.set(placed, true)
  }
  const underlines = ViewPlugin.define(
    (view) => ({
      known: places.peek(),
      decorations: underline(view),
      // Finding links takes a parse of the screen, so between two readings of the text they only move.
      update({ changes, viewportMoved, startState, state, transactions }: ViewUpdate): void {
        const parsed = changes.empty && syntaxTree(startState) !== syntaxTree(state)
        const read = transactions.some(({ effects }) => effects.some((effect) => effect.is(setMarks)))
        const isStale = read || viewportMoved || parsed || this.known !== places.peek()
        this.decorations = isStale ? underline(view) : this.decorations.map(changes)
        this.known = places.peek()
      },
      destroy: places.subscribe(() => queueMicrotask(() => view.dispatch({}))),
    }),
    { decorations: ({ decorations }) => decorations },
  )
  const tip = StateField.define<Tooltip | null>({
    create: () => null,
    update(shown, transaction) {
      const { state } = transaction
      if (!transaction.isUserEvent('select')) return transaction.docChanged || transaction.selection ? null : shown
      const link = state.selection.main.empty && linkAt(state, state.selection.main.head)
      return link ? (shown?.pos === link.from ? shown : tipFor(link)) : null
    },
    provide: (field) => showTooltip.from(field),
  })
  return [
    underlines,
    tip,
    keymap.of([{ key: 'Alt-Enter', run: ({ state }) => follow(linkAt(state, state.selection.main.head)?.href) }]),
    EditorView.domEventHandlers({
      mousedown({ button, ctrlKey, metaKey, target }, view) {
        const link = button === 0 && (ctrlKey || metaKey) && target instanceof Element && target.closest('.editor-link')
        return link ? follow(linkAt(view.state, view.posAtDOM(link))?.href) : false
      },
    }),
  ]
}
