// Links in the text: underlined, and opened by Ctrl-click, by Alt-Enter, or from a tip at the caret.
import { syntaxTree } from '@codemirror/language'
import { type EditorState, type Extension, type Range as Placed, StateField } from '@codemirror/state'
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
import { hasReading, isRemarked, marksIn } from '@stockpot/editor'
import { places } from '../../connection/files.ts'
import { hrefOfAddress, webAddressAt } from '../../markdown/addresses.ts'
import { staysInApp } from '../../markdown/hrefs.ts'
import { linkedFile } from '../../markdown/targets.ts'
import { hrefOf, navigate } from '../../shell/router.ts'
import { noteChanges, redrawn, type Step, within } from './redrawing.ts'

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

/** Finding links takes a parse, so between two readings of the text they only move. */
class Underlines {
  decorations: DecorationSet
  readonly destroy = places.subscribe(() => queueMicrotask(() => this.view.dispatch({})))
  private known = places.peek()
  /** The edits since the links were last found. */
  private unread: Step | undefined

  constructor(
    private readonly view: EditorView,
    private readonly path: () => string,
  ) {
    this.decorations = Decoration.set(this.find(view.visibleRanges), true)
  }

  update(update: ViewUpdate): void {
    const { startState, state, changes, docChanged, viewportMoved } = update
    if (docChanged) {
      this.decorations = this.decorations.map(changes)
      const all = this.unread?.changes.composeDesc(changes) ?? changes
      this.unread = { startState: this.unread?.startState ?? startState, state, changes: all }
    }
    const isParsed = !docChanged && syntaxTree(startState) !== syntaxTree(state)
    if (viewportMoved || isParsed || this.known !== places.peek() || isRemarked(update)) this.redraw(undefined)
    else if (this.unread && hasReading(update)) this.redraw(noteChanges(this.unread, this.view.viewport))
  }

  /** Those lines, or else all that is on screen. */
  private redraw(lines: Range | undefined): void {
    const { visibleRanges } = this.view
    this.decorations = lines
      ? redrawn(this.decorations, lines, this.find(within(visibleRanges, lines)))
      : Decoration.set(this.find(visibleRanges), true)
    this.known = places.peek()
    this.unread = undefined
  }

  private find(ranges: readonly Range[]): Placed<Decoration>[] {
    const shown = { from: ranges[0]?.from ?? 0, to: ranges.at(-1)?.to ?? 0 }
    return linksIn(this.view.state, this.path(), shown).map(({ from, to, href }) =>
      Decoration.mark({ class: href ? 'editor-link' : 'editor-link unresolved' }).range(from, to),
    )
  }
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

  const underlines = ViewPlugin.define((view) => new Underlines(view, path), {
    decorations: ({ decorations }) => decorations,
  })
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
