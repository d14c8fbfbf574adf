// Decides, for the visible part of a note, which signs are hidden and what is drawn in their place.
import { syntaxTree } from '@codemirror/language'
import type { EditorState, Range as Placed } from '@codemirror/state'
import { Decoration, type WidgetType } from '@codemirror/view'
import type { SyntaxNode } from '@lezer/common'
import { fileRoute, isImagePath, type Range } from '@stockpot/core'
import { calloutLook } from '../../markdown/callouts.ts'
import { fileOf, hrefTo, tagHref } from '../../markdown/hrefs.ts'
import { calloutTypeOf, destinationOf, embedAt, formulaOf, labelOf } from '../../markdown/nodes.ts'
import { noteMaker } from '../../notes/missing-note.ts'
import { isNoteAt } from '../../notes/notes.ts'
import { touches, underReview } from './mode.ts'
import { RenderedWidget } from './RenderedWidget.tsx'
import { CalloutWidget, MathsWidget, PictureWidget, TaskWidget, TextWidget } from './widgets.ts'

const hidden = Decoration.replace({})
const highlight = Decoration.mark({ class: 'note-highlight' })
const bullet = Decoration.mark({ class: 'live-bullet' })
const invisible = Decoration.mark({ class: 'live-invisible' })
const superscript = Decoration.mark({ tagName: 'sup' })
const done = Decoration.mark({ class: 'live-done' })
const itemLead = Decoration.mark({ class: 'live-lead', inclusiveStart: true })
const aside = Decoration.mark({ class: 'live-aside' })
const inlineCode = Decoration.mark({ class: 'live-inline-code' })
const anchorSign = new TextWidget(' › ')
const firstLine = Decoration.line({ class: 'live-first' })
const lastLine = Decoration.line({ class: 'live-last' })
const tableLine = Decoration.line({ class: 'live-table' })
const codeLine = Decoration.line({ class: 'live-code' })
const quoteLine = Decoration.line({ class: 'live-quote' })
const mathsLine = Decoration.line({ class: 'live-maths' })
const ruleLine = Decoration.line({ class: 'live-rule' })
const calloutTitle = Decoration.line({ class: 'live-callout-title' })

const linkTo = (href: string | undefined, look: string): Decoration =>
  Decoration.mark(href ? { class: look, attributes: { 'data-href': href } } : { class: `${look} unresolved` })

const missingNote = (target: string): Decoration =>
  Decoration.mark({ class: 'live-link unresolved', attributes: { 'data-missing': target } })

/** Each level of a list is indented by this many ems, and its wrapped lines hang there. */
const LIST_INDENT = 1.6
const DEEPEST_INDENTED = 8

class Decorator {
  readonly placed: Placed<Decoration>[] = []
  private readonly isReviewed: (range: Range) => boolean
  private readonly read = (from: number, to: number): string => this.state.sliceDoc(from, to)

  constructor(
    private readonly state: EditorState,
    private readonly path: () => string,
    private readonly visible: Range,
    private readonly carets: readonly Range[],
  ) {
    // An element may start above the screen, so the lines count whole.
    const lines = { from: state.doc.lineAt(visible.from).from, to: state.doc.lineAt(visible.to).to }
    this.isReviewed = underReview(state, lines)
  }

  /** False if what is inside the node needs no visit. */
  visit(node: SyntaxNode): boolean | undefined {
    const { name, from, to } = node
    switch (name) {
      case 'Highlight':
        this.mark(highlight, node)
        break
      case 'EmphasisMark':
      case 'StrikethroughMark':
      case 'HighlightMark':
        if (node.parent && this.isAway(node.parent)) this.hide(node)
        break
      case 'InlineCode':
      case 'Autolink':
        if (name === 'InlineCode') this.mark(inlineCode, node)
        if (this.isAway(node)) for (const sign of [node.firstChild, node.lastChild]) if (sign) this.hide(sign)
        return false
      case 'Escape':
        if (this.isAway(node)) this.hide({ from, to: from + 1 })
        break
      case 'HeaderMark':
        if (node.parent?.name.startsWith('ATX') && node.parent.to > to + (node.parent.from === from ? 1 : -1))
          this.hideLineSign(node)
        break
      case 'ATXHeading1':
      case 'ATXHeading2':
      case 'ATXHeading3':
        this.lines(Decoration.line({ class: `live-h${name.at(-1)}` }), node)
        break
      case 'QuoteMark':
        this.hideLineSign(node)
        break
      case 'BlockId':
        if (this.isAwayFromLine(node)) this.hide(node)
        break
      case 'ListMark':
        this.listMark(node)
        break
      case 'Blockquote':
        this.quote(node)
        break
      case 'HorizontalRule':
        if (!this.isAwayFromLine(node)) break
        this.lines(ruleLine, node)
        this.mark(invisible, node)
        break
      case 'FencedCode':
        this.box(codeLine, node)
        break
      case 'CodeInfo':
        this.mark(aside, node)
        break
      case 'Table':
        this.lines(tableLine, node)
        break
      case 'CodeMark':
        if (node.parent && this.isAway(node.parent)) this.hide(node)
        break
      case 'Link':
      case 'WikiLink':
        this.link(node)
        break
      case 'Image':
      case 'WikiEmbed':
        this.embed(node)
        return false
      case 'Tag':
        this.mark(
          this.isAway(node) ? linkTo(tagHref(this.read(from + 1, to)), 'note-tag') : linkTo(undefined, 'note-tag'),
          node,
        )
        break
      case 'FootnoteLabel':
        if (this.isAway(node)) this.unwrap(superscript, node, 1)
        break
      case 'InlineFootnote':
        if (this.isAway(node)) this.unwrap(aside, node, 1)
        break
      case 'Footnote': {
        const label = { from, to: from + this.read(from, Math.min(to, from + 90)).indexOf(']:') + 2 }
        if (label.to > from + 2 && this.isAwayFromLine(label)) this.unwrap(superscript, label, 2)
        break
      }
      case 'Maths':
        if (!this.isAway(node)) break
        this.hide(node, new MathsWidget(formulaOf(this.read(from, to))))
        this.lines(mathsLine, node)
        break
    }
    return undefined
  }

  private isAway(range: Range): boolean {
    return !touches(this.carets, range) && !this.isReviewed(range)
  }

  private isAwayFromLine(sign: Range): boolean {
    return !touches(this.carets, this.state.doc.lineAt(sign.from)) && !this.isReviewed(sign)
  }

  private mark(look: Decoration, { from, to }: Range): void {
    if (from < to) this.placed.push(look.range(from, to))
  }

  /** A view plugin may not hide a line break. */
  private hide({ from, to }: Range, widget?: WidgetType): void {
    if (to <= this.state.doc.lineAt(from).to) this.mark(widget ? Decoration.replace({ widget }) : hidden, { from, to })
  }

  /** Hides the two signs that open a footnote, and the `closing` ones. */
  private unwrap(look: Decoration, { from, to }: Range, closing: number): void {
    this.hide({ from, to: from + 2 })
    this.mark(look, { from: from + 2, to: to - closing })
    this.hide({ from: to - closing, to })
  }

  private hideLineSign({ from, to }: Range): void {
    const sign = { from, to: this.read(to, to + 1) === ' ' ? to + 1 : to }
    if (this.isAwayFromLine(sign)) this.hide(sign)
  }

  private lines(look: Decoration, { from, to }: Range): void {
    for (let at = Math.max(from, this.visible.from); at <= Math.min(to, this.visible.to); ) {
      const line = this.state.doc.lineAt(at)
      this.placed.push(look.range(line.from))
      at = line.to + 1
    }
  }

  private box(look: Decoration, node: SyntaxNode): void {
    this.lines(look, node)
    if (node.parent?.name !== 'Document') return
    this.lines(firstLine, { from: node.from, to: node.from })
    this.lines(lastLine, { from: node.to, to: node.to })
  }

  /** Sets what comes before an item's words to the width of its level, whether it is indented by tabs or by spaces. */
  private indent(sign: SyntaxNode, end: number): void {
    const line = this.state.doc.lineAt(sign.from)
    const lead = { from: line.from, to: Math.min(end + 1, line.to) }
    if (this.read(line.from, sign.from).trim() || this.isReviewed(lead)) return
    let depth = 0
    for (let node = sign.parent; node; node = node.parent) if (node.name === 'ListItem') depth++
    const style = `--indent: ${Math.min(depth, DEEPEST_INDENTED) * LIST_INDENT}em`
    this.placed.push(Decoration.line({ class: 'live-item', attributes: { style } }).range(line.from))
    this.mark(itemLead, lead)
  }

  private listMark(sign: SyntaxNode): void {
    const task = sign.nextSibling?.name === 'Task' ? sign.nextSibling : null
    const box = task?.firstChild
    const bulleted = sign.to - sign.from === 1
    this.indent(sign, (box ?? sign).to)
    if (!box) {
      if (bulleted && this.isAway(sign)) this.mark(bullet, sign)
      return
    }
    const whole = { from: bulleted ? sign.from : box.from, to: box.to }
    const written = this.read(box.from + 1, box.to - 1)
    if (this.isAway(whole)) this.hide(whole, new TaskWidget(written !== ' '))
    // Struck words would look like a suggested deletion.
    if (/[x-]/i.test(written) && !this.isReviewed(task)) this.mark(done, { from: box.to + 1, to: task.to })
  }

  private quote(node: SyntaxNode): void {
    const first = node.firstChild?.nextSibling
    const sign = first?.name === 'Paragraph' ? first.firstChild : null
    if (sign?.name !== 'CalloutMark') {
      if (!node.matchContext(['Blockquote'])) this.lines(quoteLine, node)
      return
    }
    const type = calloutTypeOf(this.read(sign.from, sign.to))
    this.box(Decoration.line({ class: 'live-callout', attributes: { 'data-tone': calloutLook(type).tone } }), node)
    this.lines(calloutTitle, sign)
    const titled = this.read(sign.to, this.state.doc.lineAt(sign.to).to).trim() !== ''
    if (this.isAwayFromLine(sign)) this.hide(sign, new CalloutWidget({ type, titled }))
  }

  private link(node: SyntaxNode): void {
    const label = labelOf(node, this.read) ?? node.getChild('WikiTarget')
    if (!label || !this.read(label.from, label.to).trim() || !this.isAway(node)) return
    this.hide({ from: node.from, to: label.from })
    const to = destinationOf(node, this.read)
    const href = hrefTo(to, this.path())
    const makeable = !href && noteMaker(to, this.path())
    this.mark(makeable ? missingNote(to.target) : linkTo(href, 'live-link'), label)
    this.hide({ from: label.to, to: node.to })
    if (!node.name.startsWith('Wiki') || node.getChild('WikiLabel')) return
    for (const { 0: sign, index } of this.read(label.from, label.to).matchAll(/#\^?(?=.)/g)) {
      const from = label.from + index
      this.hide({ from, to: from + sign.length }, index > 0 ? anchorSign : undefined)
    }
  }

  /** A picture or a note stays beside its text while that is edited, so that the lines below do not jump. */
  private embed(node: SyntaxNode): void {
    const { to, label, width, height } = embedAt(node, this.read)
    const file = to.target || to.anchor ? fileOf(to, this.path()) : undefined
    const isNote = file?.kind === 'document' && isNoteAt(file.path) && !this.isReviewed(node)
    if (!file || !(isNote || isImagePath(file.path))) {
      this.link(node)
      return
    }
    const widget = isNote
      ? new RenderedWidget(this.read(node.from, node.to), this.path, 'embed')
      : new PictureWidget({ src: fileRoute(file.path), alt: label || to.target, width, height })
    if (this.isAway(node)) this.hide(node)
    this.placed.push(Decoration.widget({ widget, side: 1 }).range(node.to))
  }
}

export function decorate(
  state: EditorState,
  path: () => string,
  ranges: readonly Range[],
  carets: readonly Range[],
): Placed<Decoration>[] {
  const visible = { from: ranges[0]?.from ?? 0, to: ranges.at(-1)?.to ?? 0 }
  const decorator = new Decorator(state, path, visible, carets)
  let visited = -1
  for (const { from, to } of ranges) {
    // A node that reaches into two ranges is visited once.
    syntaxTree(state).iterate({ from, to, enter: (cursor) => cursor.from <= visited || decorator.visit(cursor.node) })
    visited = to
  }
  return decorator.placed
}
