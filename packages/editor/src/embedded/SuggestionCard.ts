import type { EditorView } from '@codemirror/view'
import { cutShort, type SuggestionInfo } from '@stockpot/core'
import element from 'crelt'
import { button } from '../threads/elements.ts'
import { type Action, actionsOn, settle, suggestionAtCaret } from './commands.ts'
import { boundTo } from './EmbeddedDocument.ts'

const LABELS: Record<Action, string> = { accept: 'Accept', reject: 'Reject', withdraw: 'Withdraw' }
/** The text itself shows both sides whole. */
const LONGEST_SIDE = 200

function describe({ author, note, change_set_title, old, new: added }: SuggestionInfo): HTMLElement[] {
  const about = [note, change_set_title && `Part of “${change_set_title}”`].filter(Boolean).join(' · ')
  const side = (tag: string, text: string): HTMLElement | null =>
    text ? element(tag, { class: 'editor-side' }, cutShort(text, LONGEST_SIDE)) : null
  return [
    element('p', element('strong', author ?? 'Someone'), ' ', element('span', about)),
    element('p', side('del', old), ' ', side('ins', added)),
  ]
}

/** The suggestion at the caret, with what the person may do about it. */
export class SuggestionCard {
  private readonly about = element('div')
  private readonly reason = element('input', {
    placeholder: 'Reason (optional)',
    'aria-label': 'Reason',
  }) as HTMLInputElement
  private readonly buttons = new Map(
    (Object.keys(LABELS) as Action[]).map((action) => {
      const look = action === 'accept' ? 'stockpot-button stockpot-primary' : 'stockpot-button'
      return [action, button(LABELS[action], () => this.act(action), { class: look })]
    }),
  )
  readonly dom = element(
    'div',
    { class: 'stockpot-suggestion', role: 'group', 'aria-label': 'Suggestion', hidden: '' },
    this.about,
    element('div', { class: 'stockpot-actions' }, this.reason, ...this.buttons.values()),
  )
  private shown: SuggestionInfo | undefined
  private acting = false

  constructor(private readonly view: EditorView) {}

  draw(): void {
    const { state } = this.view
    const [bound, now] = [state.facet(boundTo), suggestionAtCaret(state)]
    if (!now && !this.shown) return
    if (now?.id !== this.shown?.id) this.reason.value = ''
    this.shown = now
    this.dom.hidden = !now
    if (!bound || !now) return
    this.about.replaceChildren(...describe(now))
    const actions = actionsOn(bound, now)
    for (const [action, control] of this.buttons) control.hidden = !actions.includes(action)
    this.reason.hidden = !actions.includes('reject')
  }

  private async act(action: Action): Promise<void> {
    const bound = this.view.state.facet(boundTo)
    if (!bound || !this.shown || this.acting) return
    this.acting = true
    if (matchMedia('(pointer: fine)').matches) this.view.focus()
    await settle(bound, this.shown, action, this.reason.value)
    this.acting = false
  }
}
