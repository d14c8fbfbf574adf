import { indentLess, indentMore } from '@codemirror/commands'
import { indentUnit, syntaxTree } from '@codemirror/language'
import { EditorSelection, type Extension } from '@codemirror/state'
import { type Command, keymap } from '@codemirror/view'
import type { SyntaxNode } from '@lezer/common'

/** Puts `sign` around the selection or the word at the caret, or takes it away from the `name` node that it is in. */
function toggle(name: string, sign: string): Command {
  return ({ state, dispatch }) => {
    const { main } = state.selection
    const { length } = sign
    let node: SyntaxNode | null = syntaxTree(state).resolveInner(main.from, 1)
    while (node && !(node.name === name && main.to <= node.to)) node = node.parent
    const { from, to } = (main.empty && state.wordAt(main.head)) || main
    // A sign beside a space would not count.
    const text = state.sliceDoc(from, to)
    const start = from + Math.max(0, text.search(/\S/))
    const changes = state.changes(
      node
        ? [node.from, node.to - length].map((at) => ({ from: at, to: at + length }))
        : [start, from + text.trimEnd().length].map((at) => ({ from: at, insert: sign })),
    )
    const selection = node ? undefined : EditorSelection.range(main.anchor + length, main.head + length)
    if (!state.readOnly) dispatch(state.update({ changes, selection, userEvent: 'input' }))
    return true
  }
}

/** Obsidian's keys. Like it, they indent by tabs, unless the line has spaces: two would not nest a numbered item. */
export const formatting: Extension = [
  indentUnit.compute(['selection', 'doc'], ({ doc, selection }) =>
    doc.lineAt(selection.main.head).text.startsWith(' ') ? '    ' : '\t',
  ),
  keymap.of([
    { key: 'Mod-b', run: toggle('StrongEmphasis', '**') },
    { key: 'Mod-i', run: toggle('Emphasis', '*') },
    { key: 'Mod-]', run: indentMore },
    { key: 'Mod-[', run: indentLess },
  ]),
]
