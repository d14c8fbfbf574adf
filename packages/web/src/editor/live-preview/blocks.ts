// Properties, tables, blocks of maths, diagrams and some callouts are drawn as the preview draws them, until the caret
// comes. Only a state field may replace several lines, so unlike the signs they are found in the whole note.
import { syntaxTree } from '@codemirror/language'
import { type EditorState, type Extension, Prec, StateField } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView, keymap } from '@codemirror/view'
import type { SyntaxNode, Tree } from '@lezer/common'
import { frontMatterEnd, type Range } from '@stockpot/core'
import { authorshipField, marksField, threadsField } from '@stockpot/editor'
import { commentsField } from './comments.ts'
import { modeField, touches, underReview } from './mode.ts'
import { RenderedWidget } from './RenderedWidget.tsx'

/** A longer block stays as source, of which the editor lays out only what is on screen. */
const LONGEST = 10_000

const KINDS = new Set(['FrontMatter', 'Table', 'MathsBlock', 'FencedCode', 'Blockquote'])
const BLOCKS_IN_CALLOUT = ['Table', 'MathsBlock', 'Blockquote', 'FencedCode']

/** Whether the node is whole, and has more to show than its lines can. */
function isDrawn(node: SyntaxNode, text: string): boolean {
  switch (node.name) {
    case 'FrontMatter':
      return frontMatterEnd(text) > 0 && /^[^\s#.-]/m.test(text)
    case 'FencedCode':
      return /^(?:`+|~+) *mermaid\s/i.test(text) && node.lastChild?.name === 'CodeMark'
    case 'Blockquote': {
      const [, fold] = /^> ?\[![^[\]\n]+\]([+-]?)/.exec(text) ?? []
      return fold !== undefined && (fold !== '' || BLOCKS_IN_CALLOUT.some((name) => node.getChild(name)))
    }
    default:
      return true
  }
}

interface Block extends Range {
  /** Undefined for one that stays as lines. */
  look: Decoration | undefined
}

/** `untouched` are the blocks of an earlier tree that need no second look. */
function findBlocks(state: EditorState, untouched: Block[], path: () => string): Block[] {
  const known = new Map(untouched.map((block) => [block.from, block]))
  const blocks: Block[] = []
  const cursor = syntaxTree(state).cursor()
  for (let more = cursor.firstChild(); more; more = cursor.nextSibling()) {
    if (!KINDS.has(cursor.name) || cursor.to - cursor.from > LONGEST) continue
    const same = known.get(cursor.from)
    if (same?.to === cursor.to) {
      blocks.push(same)
      continue
    }
    const [from, to] = [state.doc.lineAt(cursor.from).from, state.doc.lineAt(cursor.to).to]
    const text = state.sliceDoc(from, to)
    const widget = isDrawn(cursor.node, text) && new RenderedWidget(text, path, 'block')
    blocks.push({ from, to, look: widget ? Decoration.replace({ widget, block: true }) : undefined })
  }
  return blocks
}

function touchesSet(set: DecorationSet, { from, to }: Range): boolean {
  const first = set.iter(from)
  return first.value !== null && first.from <= to
}

function draw(state: EditorState, blocks: Block[]): DecorationSet {
  const { source, entered } = state.field(modeField)
  if (source || blocks.length === 0 || state.field(authorshipField, false)) return Decoration.none
  const isReviewed = underReview(state, { from: 0, to: state.doc.length })
  const comments = state.field(commentsField)
  const carets = entered ? state.selection.ranges : []
  return Decoration.set(
    blocks.flatMap((block) =>
      block.look &&
      !touches(carets, block) &&
      !isReviewed(block) &&
      !touchesSet(comments, { from: block.from + 1, to: block.to })
        ? block.look.range(block.from, block.to)
        : [],
    ),
  )
}

const inputsOf = (state: EditorState): unknown[] => [
  syntaxTree(state),
  state.selection,
  state.field(modeField),
  state.field(marksField),
  state.field(threadsField),
  state.field(authorshipField, false),
]

function hasSameInputs(before: EditorState, after: EditorState): boolean {
  const earlier = inputsOf(before)
  return inputsOf(after).every((input, index) => input === earlier[index])
}

/** `path` gives the note's path as it is now. */
export function drawnBlocks(path: () => string): Extension {
  const field = StateField.define<{ blocks: Block[]; foundIn?: Tree; drawn: DecorationSet }>({
    create(state) {
      const blocks = findBlocks(state, [], path)
      return { blocks, foundIn: syntaxTree(state), drawn: draw(state, blocks) }
    },
    update(before, { startState, state, changes }) {
      if (changes.empty && (hasSameInputs(startState, state) || state.field(modeField).selecting)) return before
      const untouched = before.blocks.flatMap(({ from, to, look }) =>
        changes.touchesRange(from, to) ? [] : { from: changes.mapPos(from), to: changes.mapPos(to), look },
      )
      let touchesDrawn = false
      changes.iterChangedRanges((from, to) => {
        touchesDrawn ||= touchesSet(before.drawn, { from, to })
      })
      // A key only moves the blocks. They are looked for again when the marks are read, which follows every change.
      if (!changes.empty && !touchesDrawn) return { blocks: untouched, drawn: before.drawn.map(changes) }
      const foundIn = syntaxTree(state)
      const blocks = changes.empty && foundIn === before.foundIn ? untouched : findBlocks(state, untouched, path)
      return { blocks, foundIn, drawn: draw(state, blocks) }
    },
    provide: (field) => EditorView.decorations.from(field, ({ drawn }) => drawn),
  })
  /** By itself the caret would step over what is drawn. */
  const enter = (view: EditorView, down: boolean): boolean => {
    const { main } = view.state.selection
    if (!main.empty) return false
    const target = view.moveVertically(main, down).head
    let edge: number | undefined
    view.state.field(field).drawn.between(Math.min(main.head, target), Math.max(main.head, target), (from, to) => {
      edge = down ? (edge ?? from) : to
    })
    if (edge !== undefined) view.dispatch({ selection: { anchor: edge }, scrollIntoView: true, userEvent: 'select' })
    return edge !== undefined
  }
  const keys = [
    { key: 'ArrowDown', run: (view: EditorView) => enter(view, true) },
    { key: 'ArrowUp', run: (view: EditorView) => enter(view, false) },
  ]
  return [field, Prec.high(keymap.of(keys))]
}
