import { openSearchPanel } from '@codemirror/search'
import { startComment } from '@stockpot/editor'
import { CodeXml, MessageSquareText, PanelRight, PencilLine, Redo2, Search, Undo2, UsersRound } from 'lucide-preact'
import type { VNode } from 'preact'
import { may } from '../connection/session.ts'
import { Button, IconButton } from '../design/Button.tsx'
import { toast } from '../design/toasts.tsx'
import { usePhone } from '../shell/usePhone.ts'
import type { Editor } from './Editor.ts'
import { keyLabel } from './keys.tsx'
import { showsSource } from './live-preview/mode.ts'
import { syntaxOf } from './text/highlighting.ts'

const ALWAYS_SUGGESTING = 'With your role, all that you type and delete is a suggestion.'

/** A press on these buttons leaves the focus, and so a phone's keyboard, with the text. */
const keepFocus = (event: Event): void => event.preventDefault()

function UndoButtons({ editor }: { editor: Editor }): VNode {
  return (
    <>
      <IconButton
        icon={Undo2}
        label="Undo"
        compact
        disabled={!editor.canUndo.value}
        onMouseDown={keepFocus}
        onClick={() => editor.undo()}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        compact
        disabled={!editor.canRedo.value}
        onMouseDown={keepFocus}
        onClick={() => editor.redo()}
      />
    </>
  )
}

function SuggestingSwitch({ editor, narrow }: { editor: Editor; narrow: boolean }): VNode {
  const fixed = !may('recipes:write')
  return (
    <Button
      class={narrow ? 'editor-suggesting icon-only' : 'editor-suggesting'}
      look="quiet"
      icon={PencilLine}
      compact
      role="switch"
      aria-label="Suggesting"
      aria-checked={editor.mode.value === 'suggesting'}
      aria-disabled={fixed}
      title={fixed ? ALWAYS_SUGGESTING : `Turn what you type and delete into suggestions (${keyLabel('suggest')})`}
      onMouseDown={keepFocus}
      onClick={() => {
        editor.switchSuggesting()
        if (fixed) toast(ALWAYS_SUGGESTING)
        else if (narrow) toast(editor.suggesting.peek() ? 'Suggesting is on.' : 'Suggesting is off.')
        if (matchMedia('(pointer: fine)').matches) editor.view.focus()
      }}
    >
      {!narrow && 'Suggesting'}
    </Button>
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
  const phone = usePhone()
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
      {writing && may('recipes:suggest') && <UndoButtons editor={editor} />}
      {writing && <IconButton icon={Search} label="Find" compact onClick={() => openSearchPanel(editor.view)} />}
      {writing && may('recipes:suggest') && <SuggestingSwitch editor={editor} narrow={narrow} />}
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
      {writing && (
        <IconButton
          icon={UsersRound}
          label="Who wrote this"
          class="editor-authors"
          compact
          role="switch"
          aria-checked={editor.showsAuthors.value}
          onMouseDown={keepFocus}
          onClick={() => editor.switchAuthors()}
        />
      )}
      {writing && !phone && syntaxOf(editor.live.path) === 'markdown' && (
        <IconButton
          icon={CodeXml}
          label="Source"
          class="editor-source"
          compact
          role="switch"
          aria-checked={showsSource.value}
          onMouseDown={keepFocus}
          onClick={() => (showsSource.value = !showsSource.peek())}
        />
      )}
      {!narrow && !may('recipes:suggest') && <p class="small soft clipped">You can read this, but not change it.</p>}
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
