import type { EditorState, Extension } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view'
import { mostRecipeChars } from '@stockpot/cooklang'
import { countWhile, extensionOf, joinRanges, project, type Range } from '@stockpot/core'
import { marksField } from '@stockpot/editor'
import { isRecipeAt } from '../../connection/files.ts'
import { cooklangTokens } from './cooklang-tokens.ts'
import { markdown } from './markdown.ts'

export type Syntax = 'markdown' | 'cooklang' | 'plain'

export function syntaxOf(path: string): Syntax {
  const extension = extensionOf(path)
  if (isRecipeAt(path) || extension === '.menu') return 'cooklang'
  return extension === '.md' || extension === '.markdown' ? 'markdown' : 'plain'
}

/** In the stored text a delimiter's `--` would start a comment, so each view is read by itself. */
function cooklangColors(state: EditorState): DecorationSet {
  const marked = { text: state.sliceDoc(0, mostRecipeChars), marks: state.field(marksField) }
  const suggested = joinRanges(marked.marks.flatMap(({ newSide }) => newSide))
  const isSuggested = ({ from }: Range): boolean =>
    (suggested[countWhile(suggested, ({ to }) => to <= from)]?.from ?? Infinity) <= from
  const colors = (name: 'base' | 'accepted'): ReturnType<Decoration['range']>[] => {
    const view = project(marked, name)
    return cooklangTokens(view.text).flatMap((token) =>
      view
        .toStored(token)
        .filter((range) => range.to <= marked.text.length && isSuggested(range) === (name === 'accepted'))
        .map(({ from, to }) => Decoration.mark({ class: `syntax-${token.kind}` }).range(from, to)),
    )
  }
  return Decoration.set(colors('base').concat(suggested.length > 0 ? colors('accepted') : []), true)
}

export function highlighting(syntax: Syntax, length: number): Extension {
  if (syntax === 'cooklang') return EditorView.decorations.compute(['doc', marksField], cooklangColors)
  return syntax === 'markdown' ? markdown(length) : []
}
