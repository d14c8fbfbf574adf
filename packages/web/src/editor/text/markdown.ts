import { markdownKeymap } from '@codemirror/lang-markdown'
import { syntaxTree } from '@codemirror/language'
import { type Extension, Prec } from '@codemirror/state'
import { Decoration, type DecorationSet, type EditorView, keymap, ViewPlugin, type ViewUpdate } from '@codemirror/view'
import { type ChangedRange, type Tree, TreeFragment } from '@lezer/common'
import { excerptAt } from '../preview/excerpt.ts'
import { noteColors } from './note-colors.ts'
import { noteLanguage } from './note-parser.ts'
import { changedBlocks, changedLines, noteChanges, redrawn, within } from './redrawing.ts'

/** Keeping a syntax tree of the whole text up to date costs some keystrokes time in step with its length. */
const LONGEST_PARSED = 200_000
const LONGEST_STRETCH = 40_000

const colors = ViewPlugin.define(
  (view: EditorView) => {
    const colorAll = (): DecorationSet => Decoration.set(noteColors(syntaxTree(view.state), view.visibleRanges))
    return {
      decorations: colorAll(),
      update(update: ViewUpdate): void {
        const { startState, state, changes, docChanged, viewportMoved } = update
        const tree = syntaxTree(state)
        if (tree === syntaxTree(startState) && !viewportMoved) return
        const blocks = docChanged && !viewportMoved && noteChanges(update, view.viewport)
        if (blocks) {
          const fresh = noteColors(tree, within(view.visibleRanges, blocks))
          this.decorations = redrawn(this.decorations.map(changes), blocks, fresh)
        } else {
          // Until the parser has caught up, the old colours are better than none.
          const isBehind = docChanged && !viewportMoved && tree.length < view.viewport.to
          this.decorations = isBehind ? this.decorations.map(changes) : colorAll()
        }
      },
    }
  },
  { decorations: ({ decorations }) => decorations },
)

const wholeText: Extension = [noteLanguage, Prec.high([keymap.of(markdownKeymap), colors])]

/** Parses and colours only a stretch of the text, from a paragraph at the top of the viewport to its end. */
class StretchColors {
  decorations: DecorationSet
  private start: number
  private tree: Tree

  constructor(private readonly view: EditorView) {
    this.start = this.findStart()
    this.tree = this.parse([])
    this.decorations = this.colorAll()
  }

  update(update: ViewUpdate): void {
    const { changes, docChanged, viewportMoved } = update
    if (!docChanged && !viewportMoved) return
    const { start, tree: before } = this
    const changed: ChangedRange[] = []
    changes.iterChangedRanges((fromA, toA, fromB, toB) =>
      changed.push({ fromA: fromA - start, toA: toA - start, fromB: fromB - start, toB: toB - start }),
    )
    const startsAnew = viewportMoved || changed.some(({ fromA }) => fromA < 0)
    this.start = viewportMoved ? this.findStart() : changes.mapPos(start)
    this.tree = this.parse(startsAnew ? [] : TreeFragment.applyChanges(TreeFragment.addTree(before), changed))
    const holdsChanges = this.tree.length - before.length === changes.newLength - changes.length
    if (startsAnew || !holdsChanges) {
      this.decorations = this.colorAll()
      return
    }
    const blocks = changedBlocks(update, changedLines(update), [before, this.tree], start)
    this.decorations = redrawn(this.decorations.map(changes), blocks, noteColors(this.tree, [blocks], start))
  }

  private findStart(): number {
    const { state, viewport } = this.view
    return excerptAt(state.sliceDoc(0, viewport.to), viewport.from).from
  }

  private parse(fragments: readonly TreeFragment[]): Tree {
    const { state, viewport } = this.view
    const stretch = state.sliceDoc(this.start, Math.min(viewport.to, this.start + LONGEST_STRETCH))
    return noteLanguage.parser.parse(stretch, fragments)
  }

  private colorAll(): DecorationSet {
    const { start, tree } = this
    return Decoration.set(noteColors(tree, [{ from: start, to: start + tree.length }], start))
  }
}

const viewportOnly = ViewPlugin.fromClass(StretchColors, { decorations: ({ decorations }) => decorations })

export function markdown(length: number): Extension {
  return length > LONGEST_PARSED ? viewportOnly : wholeText
}
