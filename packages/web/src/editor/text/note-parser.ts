import { commonmarkLanguage } from '@codemirror/lang-markdown'
import { Language } from '@codemirror/language'
import { styleTags, tags } from '@lezer/highlight'
import type { MarkdownConfig, MarkdownParser } from '@lezer/markdown'
import { noteSyntax } from '../../markdown/syntax.ts'
import { ParagraphParser } from './ParagraphParser.ts'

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

const parser = new ParagraphParser((commonmarkLanguage.parser as MarkdownParser).configure([noteSyntax, notes]))

/** Markdown as the editor reads it, with its marks in it. */
export const noteLanguage = new Language(commonmarkLanguage.data, parser, [], 'markdown')
