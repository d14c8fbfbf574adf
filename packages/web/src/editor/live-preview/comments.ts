import { type EditorState, StateField } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view'
import { setMarks } from '@stockpot/editor'
import { commentRanges } from '../../markdown/comments.ts'

const comment = Decoration.mark({ class: 'syntax-comment' })

/** Finding them may take a parse of the whole text. */
const LONGEST = 200_000

function find({ doc }: EditorState): DecorationSet {
  const ranges = doc.length > LONGEST ? [] : commentRanges(doc.toString())
  return Decoration.set(ranges.map(({ from, to }) => comment.range(from, to)))
}

/** `%%Comments%%` may cross blocks, which a syntax tree cannot show. They are found again when the marks are read. */
export const commentsField = StateField.define<DecorationSet>({
  create: find,
  update: (comments, { effects, changes, state }) =>
    effects.some((effect) => effect.is(setMarks)) ? find(state) : comments.map(changes),
  provide: (field) => EditorView.decorations.from(field),
})
