// The keys that work anywhere on a document's page, and the list of all the editor's keys.
import type { VNode } from 'preact'
import { Dialog, openDialog } from '../design/Dialog.tsx'
import { MAC, useKeys } from '../design/keys.ts'
import { isUndoKey } from '../review/undo.ts'
import type { Editor } from './Editor.ts'

const keys = {
  next: ['Alt ↓', 'Next suggestion'],
  previous: ['Alt ↑', 'Previous suggestion'],
  accept: ['Ctrl Enter', 'Accept the suggestion at the caret'],
  reject: ['Ctrl Shift Enter', 'Reject it'],
  suggest: ['Ctrl E', 'Turn Suggesting on or off'],
  comment: ['Ctrl Alt M', 'Comment on the selection'],
  open: ['Alt Enter', 'Open the link at the caret'],
  bold: ['Ctrl B', 'Bold, in a note'],
  italic: ['Ctrl I', 'Italic, in a note'],
  indent: ['Ctrl ]', 'Indent, in a note'],
  outdent: ['Ctrl [', 'Indent less'],
  find: ['Ctrl F', 'Find and replace'],
  undo: ['Ctrl Z', 'Undo your own last change or decision'],
  redo: ['Ctrl Shift Z', 'Redo'],
} as const

export function keyLabel(action: keyof typeof keys): string {
  const [label] = keys[action]
  return MAC ? label.replace('Ctrl', '⌘').replace('Alt', '⌥') : label
}

/** In a reason, a comment or the search box, Ctrl Enter is about what was typed there, and never an accept. */
function hasOwnKeys(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest('input:not([type="checkbox"]), textarea, [data-own-keys]') !== null
}

function commandFor(editor: Editor, event: KeyboardEvent): (() => unknown) | undefined {
  const { key, altKey, shiftKey, repeat, target } = event
  const modifier = MAC ? event.metaKey : event.ctrlKey
  const { review } = editor
  if (altKey && !modifier && !shiftKey && (key === 'ArrowDown' || key === 'ArrowUp')) {
    return () => review.stepFromCaret(key === 'ArrowDown' ? 1 : -1)
  }
  if (!modifier || altKey || hasOwnKeys(target)) return undefined
  if (isUndoKey(event) && !repeat) return editor.decisions.command
  if (key === 'e') return () => editor.switchSuggesting()
  if (key !== 'Enter') return undefined
  const fromCard = target instanceof Element && target.closest('.editor-review') !== null
  // A key that is held down must not run through the whole document.
  return () => repeat || review.decideByKey(shiftKey ? 'reject' : 'accept', fromCard)
}

export function usePageKeys(editor: Editor): void {
  const listen = (event: KeyboardEvent): void => {
    const command = !event.isComposing && commandFor(editor, event)
    if (!command || document.querySelector('dialog[open]')) return
    event.preventDefault()
    event.stopPropagation()
    command()
  }
  useKeys(listen, [editor], { capture: true })
}

function KeyList({ onClose }: { onClose(): void }): VNode {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <dl class="editor-keys">
        {(Object.keys(keys) as (keyof typeof keys)[]).map((action) => (
          <div key={action}>
            <dt>{keys[action][1]}</dt>
            <dd>
              <kbd>{keyLabel(action)}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  )
}

export function showKeys(): void {
  openDialog((close) => <KeyList onClose={close} />)
}
