import { openSearchPanel } from '@codemirror/search'
import { startComment } from '@stockpot/editor'
import { MessageSquarePlus, MessageSquareText, PanelRight, Redo2, Search, Undo2 } from 'lucide-preact'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { may } from '../connection/session.ts'
import { Button, IconButton } from '../design/Button.tsx'
import type { Editor } from './Editor.ts'
import { keyLabel } from './keys.tsx'

/** A press on these buttons leaves the focus, and so a phone's keyboard, with the text. */
const keepFocus = (event: Event): void => event.preventDefault()

function UndoButtons({ editor: { undoManager } }: { editor: Editor }): VNode {
  const [canUndo, setCanUndo] = useState(false)
  const [canRedo, setCanRedo] = useState(false)
  useEffect(() => {
    const events = ['stack-item-added', 'stack-item-popped', 'stack-cleared'] as const
    const update = (): void => {
      setCanUndo(undoManager.canUndo())
      setCanRedo(undoManager.canRedo())
    }
    update()
    for (const event of events) undoManager.on(event, update)
    return () => {
      for (const event of events) undoManager.off(event, update)
    }
  }, [undoManager])
  return (
    <>
      <IconButton
        icon={Undo2}
        label="Undo"
        compact
        disabled={!canUndo}
        onMouseDown={keepFocus}
        onClick={() => undoManager.undo()}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        compact
        disabled={!canRedo}
        onMouseDown={keepFocus}
        onClick={() => undoManager.redo()}
      />
    </>
  )
}

interface ToolbarProps {
  editor: Editor
  /** Whether the text and the preview take turns, for lack of room. */
  narrow: boolean
  previewing: boolean
  onPreviewing(previewing: boolean): void
}

export function Toolbar({ editor, narrow, previewing, onPreviewing }: ToolbarProps): VNode {
  const writing = !(narrow && previewing)
  return (
    <div class="editor-toolbar screen-only">
      {narrow && (
        <div class="editor-tabs" role="tablist" aria-label="View">
          {[false, true].map((preview) => (
            <button
              key={preview}
              type="button"
              role="tab"
              aria-selected={preview === previewing}
              onClick={() => onPreviewing(preview)}
            >
              {preview ? 'Preview' : 'Text'}
            </button>
          ))}
        </div>
      )}
      {writing && may('recipes:write') && <UndoButtons editor={editor} />}
      {writing && <IconButton icon={Search} label="Find" compact onClick={() => openSearchPanel(editor.view)} />}
      {writing && may('recipes:suggest') && (
        <Button
          look={may('recipes:write') ? 'quiet' : 'primary'}
          icon={MessageSquarePlus}
          compact
          title={`Suggest a change to the selection (${keyLabel('suggest')})`}
          onMouseDown={keepFocus}
          onClick={() => editor.suggest()}
        >
          Suggest
        </Button>
      )}
      {writing && may('recipes:suggest') && (
        <Button
          look="quiet"
          icon={MessageSquareText}
          compact
          class={narrow ? 'icon-only' : undefined}
          aria-label="Add a comment"
          title={`Comment on the selection, or on the whole document (${keyLabel('comment')})`}
          onMouseDown={keepFocus}
          onClick={() => startComment(editor.view)}
        >
          {!narrow && 'Comment'}
        </Button>
      )}
      {!narrow && !may('recipes:write') && (
        <p class="small soft clipped">
          {may('recipes:suggest')
            ? 'Select some text and type to suggest a change.'
            : 'You can read this, but not change it.'}
        </p>
      )}
      {!narrow && (
        <Button
          class="editor-toggle"
          look="quiet"
          icon={PanelRight}
          compact
          aria-pressed={previewing}
          onClick={() => onPreviewing(!previewing)}
        >
          Preview
        </Button>
      )}
    </div>
  )
}
