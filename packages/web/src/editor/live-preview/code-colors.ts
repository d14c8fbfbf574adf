import { syntaxTree } from '@codemirror/language'
import type { Range as Placed } from '@codemirror/state'
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from '@codemirror/view'
import type { SyntaxNode } from '@lezer/common'
import { marksField } from '@stockpot/editor'
import { languageOf } from '../../markdown/nodes.ts'
import { loadColors } from '../../markdown/renderers/Rendered.tsx'

/** Colours the code on screen. A key only moves the colours, and they are made again when the marks are read. */
class CodeColors {
  decorations: DecorationSet = Decoration.none
  private colors: Awaited<ReturnType<typeof loadColors>> | undefined
  private asked = false
  private arrived = false

  constructor(private readonly view: EditorView) {
    this.draw()
  }

  update({ changes, viewportMoved, startState, state }: ViewUpdate): void {
    const read =
      startState.field(marksField) !== state.field(marksField) || syntaxTree(startState) !== syntaxTree(state)
    if (this.arrived || viewportMoved || (changes.empty && read)) this.draw()
    else this.decorations = this.decorations.map(changes)
  }

  private draw(): void {
    const { state, viewport } = this.view
    const placed: Placed<Decoration>[] = []
    syntaxTree(state).iterate({
      ...viewport,
      enter: (cursor) => {
        if (cursor.name === 'FencedCode') placed.push(...this.color(cursor.node))
        return cursor.name !== 'Paragraph'
      },
    })
    this.arrived = false
    this.decorations = Decoration.set(placed, true)
  }

  private color(node: SyntaxNode): Placed<Decoration>[] {
    const read = (from: number, to: number): string => this.view.state.sliceDoc(from, to)
    const language = languageOf(node, read)
    const lines = node.getChildren('CodeText')
    const [from, to] = [lines[0]?.from ?? 0, lines.at(-1)?.to ?? 0]
    if (!language || language === 'mermaid') return []
    if (!this.asked) this.load()
    return (this.colors?.colorRanges(read(from, to), language) ?? []).map((range) =>
      Decoration.mark({ class: range.look }).range(from + range.from, from + range.to),
    )
  }

  private load(): void {
    this.asked = true
    // While a view is being made `document.head` is hidden, and loading needs it. Without a connection, code stays plain.
    Promise.resolve()
      .then(loadColors)
      .then(
        (colors) => {
          this.colors = colors
          this.arrived = true
          this.view.dispatch({})
        },
        () => {},
      )
  }
}

export const codeColors = ViewPlugin.fromClass(CodeColors, { decorations: ({ decorations }) => decorations })
