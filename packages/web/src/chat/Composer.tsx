import { ArrowUp, Square } from 'lucide-preact'
import type { RefObject, VNode } from 'preact'
import { useLayoutEffect } from 'preact/hooks'
import { may } from '../connection/session.ts'
import { IconButton } from '../design/Button.tsx'

interface ComposerProps {
  input: RefObject<HTMLTextAreaElement | null>
  draft: string
  allowWrites: boolean
  /** Whether a message can be sent now. One can always be typed. */
  ready: boolean
  onDraft(draft: string): void
  onAllowWrites(allowed: boolean): void
  onSend(): void
  /** Given while an answer is under way. */
  onStop?(): void
}

function hintFor(allowWrites: boolean): string {
  if (!may('recipes:suggest')) return 'The assistant can read what you can, and changes nothing.'
  return allowWrites ? 'Changes are made at once.' : 'Changes come as suggestions.'
}

export function Composer({ input, draft, allowWrites, ready, onStop, ...on }: ComposerProps): VNode {
  useLayoutEffect(() => {
    if (!input.current) return
    input.current.style.height = 'auto'
    input.current.style.height = `${input.current.scrollHeight}px`
  }, [draft])
  const canSend = ready && draft.trim() !== ''
  const sendOnEnter = (event: KeyboardEvent): void => {
    // On a touch keyboard Enter is the only way to a new line.
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || matchMedia('(pointer: coarse)').matches) return
    event.preventDefault()
    if (canSend) on.onSend()
  }
  // Stop takes the place of Send, where the second half of a double click lands.
  const stopUnlessRepeated = ({ detail }: MouseEvent): void => {
    if (detail < 2) onStop?.()
  }
  return (
    <div class="chat-composer">
      <div class="chat-box">
        <textarea
          ref={input}
          rows={1}
          aria-label="Message"
          placeholder="Ask about your recipes"
          value={draft}
          onInput={(event) => on.onDraft(event.currentTarget.value)}
          onKeyDown={sendOnEnter}
        />
        {onStop ? (
          <IconButton look="plain" icon={Square} label="Stop" class="chat-stop" onClick={stopUnlessRepeated} />
        ) : (
          <IconButton look="primary" icon={ArrowUp} label="Send" disabled={!canSend} onClick={on.onSend} />
        )}
      </div>
      <div class="chat-mode">
        {may('recipes:write') && (
          <label>
            <input
              type="checkbox"
              role="switch"
              checked={allowWrites}
              aria-checked={allowWrites}
              onChange={(event) => on.onAllowWrites(event.currentTarget.checked)}
            />
            Write directly
          </label>
        )}
        <span class="soft">{hintFor(allowWrites)}</span>
      </div>
    </div>
  )
}
