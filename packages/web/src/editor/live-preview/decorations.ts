// Decides, for the visible part of a note, which signs are hidden and what is drawn in their place.
import { syntaxTree } from '@codemirror/language'
import type { EditorState, Range as Placed } from '@codemirror/state'
import { Decoration, type DecorationSet, type WidgetType } from '@codemirror/view'
import type { SyntaxNode } from '@lezer/common'
import { countWhile, fileRoute, isImagePath, joinRanges, type Range } from '@stockpot/core'
import { marksIn, threadsField } from '@stockpot/editor'
import { capitalized } from '../../design/wording.ts'
import { calloutLook } from '../../markdown/callouts.ts'
import { fileOf, hrefTo, tagHref } from '../../markdown/hrefs.ts'
import { calloutTypeOf, destinationOf, embedAt, formulaOf, labelOf } from '../../markdown/nodes.ts'
import { MathsWidget, PictureWidget, TaskWidget, TextWidget } from './widgets.ts'

const hidden = Decoration.replace({})
const highlight = Decoration.mark({ class: 'note-highlight' })
const bullet = Decoration.mark({ class: 'live-bullet' })
const invisible = Decoration.mark({ class: 'live-invisible' })
const superscript = Decoration.mark({ tagName: 'sup' })
const codeLine = Decoration.line({ class: 'live-code' })
const quoteLine = Decoration.line({ class: 'live-quote' })
const ruleLine = Decoration.line({ class: 'live-rule' })
const calloutTitle = Decoration.line({ class: 'live-callout-title' })

const linkTo = (href: string | undefined, look: string): Decoration =>
  Decoration.mark(href ? { class: look, attributes: { 'data-href': href } } : { class: `${look} unresolved` })

class Decorator {
  readonly placed: Placed<Decoration>[] = []
  /** The suggestions and the passages of open threads, in which nothing is hidden. */
  private readonly reviewed: Range[]
  private readonly read = (from: number, to: number): string => this.state.sliceDoc(from, to)

  constructor(
    private readonly state: EditorState,
    private readonly path: string,
    private readonly visible: Range,
    private readonly carets: readonly Range[],
  ) {
    const passages = state.field(threadsField).all.flatMap(({ range, status }) => (status === 'open' && range) || [])
    // An element may start above the screen, so the lines count whole.
    const lines = { from: state.doc.lineAt(visible.from).from, to: state.doc.lineAt(visible.to).to }
    this.reviewed = joinRanges([...marksIn(state, lines), ...passages].map(({ from, to }) => ({ from, to })))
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
        if (this.isAway(node)) for (const sign of [node.firstChild, node.lastChild]) if (sign) this.hide(sign)
        return false
      case 'Escape':
        if (this.isAway(node)) this.hide({ from, to: from + 1 })
        break
      case 'HeaderMark':
        if (node.parent?.name.startsWith('ATX') && node.parent.to > to + (node.parent.from === from ? 1 : -1))
          this.hideLineSign(node)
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
        this.lines(codeLine, node)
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
        if (!this.isAway(node)) break
        this.hide({ from, to: from + 2 })
        this.mark(superscript, { from: from + 2, to: to - 1 })
        this.hide({ from: to - 1, to })
        break
      case 'Maths':
        if (this.isAway(node)) this.hide(node, new MathsWidget(formulaOf(this.read(from, to))))
        break
    }
    return undefined
  }

  private isReviewed({ from, to }: Range): boolean {
    return (this.reviewed[countWhile(this.reviewed, (range) => range.to <= from)]?.from ?? Infinity) < to
  }

  private hasCaret({ from, to }: Range): boolean {
    return this.carets.some((caret) => caret.from <= to && from <= caret.to)
  }

  private isAway(range: Range): boolean {
    return !this.hasCaret(range) && !this.isReviewed(range)
  }

  private isAwayFromLine(sign: Range): boolean {
    return !this.hasCaret(this.state.doc.lineAt(sign.from)) && !this.isReviewed(sign)
  }

  private mark(look: Decoration, { from, to }: Range): void {
    if (from < to) this.placed.push(look.range(from, to))
  }

  /** A view plugin may not hide a line break. */
  private hide({ from, to }: Range, widget?: WidgetType): void {
    if (to <= this.state.doc.lineAt(from).to) this.mark(widget ? Decoration.replace({ widget }) : hidden, { from, to })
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

  private listMark(sign: SyntaxNode): void {
    const box = sign.nextSibling?.name === 'Task' ? sign.nextSibling.firstChild : null
    const bulleted = sign.to - sign.from === 1
    if (!box) {
      if (bulleted && this.isAway(sign)) this.mark(bullet, sign)
      return
    }
    const whole = { from: bulleted ? sign.from : box.from, to: box.to }
    if (this.isAway(whole)) this.hide(whole, new TaskWidget(this.read(box.from, box.to) !== '[ ]'))
  }

  private quote(node: SyntaxNode): void {
    const first = node.firstChild?.nextSibling
    const sign = first?.name === 'Paragraph' ? first.firstChild : null
    if (sign?.name !== 'CalloutMark') {
      if (!node.matchContext(['Blockquote'])) this.lines(quoteLine, node)
      return
    }
    const type = calloutTypeOf(this.read(sign.from, sign.to))
    this.lines(Decoration.line({ class: 'live-callout', attributes: { 'data-tone': calloutLook(type).tone } }), node)
    this.lines(calloutTitle, sign)
    if (this.read(sign.to, this.state.doc.lineAt(sign.to).to).trim()) this.hideLineSign(sign)
    else if (this.isAwayFromLine(sign)) this.hide(sign, new TextWidget(capitalized(type)))
  }

  private link(node: SyntaxNode): void {
    const label = labelOf(node, this.read) ?? node.getChild('WikiTarget')
    if (!label || !this.read(label.from, label.to).trim() || !this.isAway(node)) return
    this.hide({ from: node.from, to: label.from })
    this.mark(linkTo(hrefTo(destinationOf(node, this.read), this.path), 'live-link'), label)
    this.hide({ from: label.to, to: node.to })
  }

  /** The picture stays beside its text while that is edited, so that the lines below do not jump. */
  private embed(node: SyntaxNode): void {
    const { to, label, width, height } = embedAt(node, this.read)
    const file = to.target ? fileOf(to, this.path) : undefined
    if (!file || !isImagePath(file.path)) {
      this.link(node)
      return
    }
    const widget = new PictureWidget({ src: fileRoute(file.path), alt: label || to.target, width, height })
    if (this.isAway(node)) this.hide(node)
    this.placed.push(Decoration.widget({ widget, side: 1 }).range(node.to))
  }
}

export function decorate(
  state: EditorState,
  path: string,
  ranges: readonly Range[],
  carets: readonly Range[],
): DecorationSet {
  const visible = { from: ranges[0]?.from ?? 0, to: ranges.at(-1)?.to ?? 0 }
  const decorator = new Decorator(state, path, visible, carets)
  let done = -1
  for (const { from, to } of ranges) {
    // A node that reaches into two ranges is visited once.
    syntaxTree(state).iterate({ from, to, enter: (cursor) => cursor.from <= done || decorator.visit(cursor.node) })
    done = to
  }
  return Decoration.set(decorator.placed, true)
}
