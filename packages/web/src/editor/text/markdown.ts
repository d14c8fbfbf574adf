import { commonmarkLanguage, markdownKeymap } from '@codemirror/lang-markdown'
import { HighlightStyle, Language, syntaxHighlighting } from '@codemirror/language'
import { type Extension, Prec, RangeSetBuilder } from '@codemirror/state'
import { Decoration, type DecorationSet, type EditorView, keymap, ViewPlugin, type ViewUpdate } from '@codemirror/view'
import { type ChangedRange, TreeFragment } from '@lezer/common'
import { highlightTree, styleTags, tags } from '@lezer/highlight'
import type { MarkdownConfig, MarkdownParser } from '@lezer/markdown'
import { noteSyntax } from '../../markdown/syntax.ts'
import { excerptAt } from '../preview/excerpt.ts'

/** Keeping a syntax tree of the whole text up to date costs each keystroke time in step with its length. */
const LONGEST_PARSED = 200_000
const LONGEST_STRETCH = 40_000

/** Without these, front matter would read as a heading, and `{~~old~>new~~}` as struck from end to end. */
const notes: MarkdownConfig = {
  defineNodes: [{ name: 'FrontMatter', block: true, style: tags.meta }],
  parseBlock: [
    {
      name: 'FrontMatter',
      before: 'HorizontalRule',
      parse(context, line) {
        if (context.lineStart > 0 || line.text.trimEnd() !== '---') return false
        let closed = false
        while (context.nextLine() && !closed) closed = ['---', '...'].includes(line.text.trimEnd())
        context.addElement(context.elt('FrontMatter', 0, context.prevLineEnd()))
        return true
      },
    },
  ],
  parseInline: [
    {
      name: 'Substitution',
      before: 'Escape',
      parse: (context, _next, at) => (['{~~', '~~}', '{==', '==}'].includes(context.slice(at, at + 3)) ? at + 3 : -1),
    },
  ],
  props: [styleTags({ CodeMark: tags.monospace })],
}

const parser = (commonmarkLanguage.parser as MarkdownParser).configure([noteSyntax, notes])

const style = HighlightStyle.define([
  { tag: tags.heading1, class: 'syntax-heading syntax-title' },
  { tag: tags.heading, class: 'syntax-heading' },
  { tag: tags.strong, class: 'syntax-strong' },
  { tag: tags.emphasis, class: 'syntax-emphasis' },
  { tag: tags.strikethrough, class: 'syntax-struck' },
  { tag: tags.monospace, class: 'syntax-code' },
  { tag: tags.quote, class: 'syntax-quote' },
  { tag: tags.comment, class: 'syntax-comment' },
  { tag: [tags.processingInstruction, tags.meta, tags.contentSeparator, tags.atom], class: 'syntax-sign' },
])

const wholeText: Extension = [
  new Language(commonmarkLanguage.data, parser, [], 'markdown'),
  Prec.high(keymap.of(markdownKeymap)),
  syntaxHighlighting(style),
]

const viewportOnly = ViewPlugin.define(
  (view: EditorView) => {
    const findStart = (): number => excerptAt(view.state.sliceDoc(0, view.viewport.to), view.viewport.from).from
    let start = findStart()
    let fragments: readonly TreeFragment[] = []
    const color = (): DecorationSet => {
      const colors = new RangeSetBuilder<Decoration>()
      const stretch = view.state.sliceDoc(start, Math.min(view.viewport.to, start + LONGEST_STRETCH))
      const tree = parser.parse(stretch, fragments)
      fragments = TreeFragment.addTree(tree)
      highlightTree(tree, style, (from, to, look) =>
        colors.add(start + from, start + to, Decoration.mark({ class: look })),
      )
      return colors.finish()
    }
    return {
      decorations: color(),
      update({ changes, docChanged, viewportMoved }: ViewUpdate): void {
        if (!docChanged && !viewportMoved) return
        const changed: ChangedRange[] = []
        changes.iterChangedRanges((fromA, toA, fromB, toB) =>
          changed.push({ fromA: fromA - start, toA: toA - start, fromB: fromB - start, toB: toB - start }),
        )
        const startsAnew = viewportMoved || changed.some(({ fromA }) => fromA < 0)
        fragments = startsAnew ? [] : TreeFragment.applyChanges(fragments, changed)
        start = viewportMoved ? findStart() : changes.mapPos(start)
        this.decorations = color()
      },
    }
  },
  { decorations: ({ decorations }) => decorations },
)

export function markdown(length: number): Extension {
  return length > LONGEST_PARSED ? viewportOnly : wholeText
}
