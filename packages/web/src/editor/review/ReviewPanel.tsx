import type { SuggestionInfo } from '@stockpot/core'
import { ChevronDown, ChevronLeft, ChevronRight, ChevronUp } from 'lucide-preact'
import type { VNode } from 'preact'
import { useRef } from 'preact/hooks'
import { may } from '../../connection/session.ts'
import { IconButton } from '../../design/Button.tsx'
import { SuggestionCard } from '../../review/SuggestionCard.tsx'
import { useArmed } from '../../review/useArmed.ts'
import { OpenThreads } from '../../threads/Discussion.tsx'
import type { Editor } from '../Editor.ts'
import { keyLabel } from '../keys.tsx'

function Card({
  editor: { live, review },
  card,
  onDecided,
}: {
  editor: Editor
  card: SuggestionInfo
  onDecided(): void
}): VNode {
  const saveState = live.saveState.value
  const offline = saveState !== 'saved' && saveState !== 'saving' && saveState !== 'connecting'
  return (
    <div
      class={useArmed([`${card.id} ${card.revised?.at}`]) ? 'editor-card' : 'editor-card arming'}
      data-state={saveState}
      onInput={({ target }) => {
        if (target instanceof HTMLInputElement) review.reason = target.value
      }}
    >
      {card.change_set_title && (
        <p class="editor-set small soft">
          Part of <a href={`/inbox?set=${card.change_set}`}>{card.change_set_title}</a>
        </p>
      )}
      <OpenThreads.Provider value={live.records.of('threads').value}>
        <SuggestionCard
          key={card.id}
          suggestion={card}
          // The server compares what was seen with its own text, so the person's typing must be there first.
          disabled={saveState !== 'saved'}
          onDecided={() => {
            onDecided()
            review.moveOnFrom(card.id)
          }}
        />
      </OpenThreads.Provider>
      {offline && may('recipes:write') && <p class="small soft">You can decide once you are back online.</p>}
    </div>
  )
}

/** `docked` is under the text, where the card can be folded away. */
export function ReviewPanel({ editor, docked }: { editor: Editor; docked: boolean }): VNode | null {
  const { review, view } = editor
  const panel = useRef<HTMLElement>(null)
  const place = review.place.value
  if (!place) return null
  const { card, index, total } = place
  const unfolded = review.unfolded.value || !docked
  // The button that had the focus is about to go. On a touch screen, focusing the text would raise the keyboard.
  const keepFocus = (): void => {
    if (view.hasFocus || (total === 1 && matchMedia('(pointer: fine)').matches)) view.focus()
    else panel.current?.focus({ preventScroll: true })
  }
  return (
    <section ref={panel} class="editor-review" aria-label="Suggestions" tabIndex={-1}>
      <div class="editor-review-bar">
        <h2 class="eyebrow" aria-live="polite">
          <button type="button" title="Show it in the text" onClick={() => review.goTo(card.id)}>
            Suggestion {index + 1} of {total}
          </button>
        </h2>
        {total > 1 && (
          <>
            <IconButton
              icon={ChevronLeft}
              label="Previous suggestion"
              title={`Previous (${keyLabel('previous')})`}
              compact
              onClick={() => review.step(-1)}
            />
            <IconButton
              icon={ChevronRight}
              label="Next suggestion"
              title={`Next (${keyLabel('next')})`}
              compact
              onClick={() => review.step(1)}
            />
          </>
        )}
        {docked && (
          <IconButton
            icon={unfolded ? ChevronDown : ChevronUp}
            label={unfolded ? 'Hide the suggestion' : 'Show the suggestion'}
            compact
            onClick={() => {
              if (unfolded) review.unfolded.value = false
              else review.goTo(card.id)
            }}
          />
        )}
      </div>
      {unfolded && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long card scrolls, and a reader's has no button to focus
        <div class="editor-review-body" tabIndex={0}>
          <Card editor={editor} card={card} onDecided={keepFocus} />
        </div>
      )}
    </section>
  )
}
