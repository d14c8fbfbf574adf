import type { EditorView, Panel, ViewUpdate } from '@codemirror/view'
import { hasScope } from '@stockpot/core'
import element from 'crelt'
import { SAVE_LABELS } from '../live/save-labels.ts'
import { marksField } from '../marks/field.ts'
import { adoptStyles } from '../styles.ts'
import { button } from '../threads/elements.ts'
import { startComment } from '../threads/extension.ts'
import { adoptThreadStyles } from '../threads/styles.ts'
import { stepping, switchSuggesting } from './commands.ts'
import { boundTo, type EmbeddedDocument } from './EmbeddedDocument.ts'
import type { Status, UndeliveredEdits } from './public-types.ts'
import { SuggestionCard } from './SuggestionCard.ts'
import { PANEL_STYLES } from './styles.ts'

/** "Saved" comes this late, so that it does not flicker between keystrokes. */
const SAVED_AFTER_MS = 400

function offer({ path, reason, text, discard }: UndeliveredEdits): HTMLElement {
  const box = element('textarea', { readonly: '', 'aria-label': `Your text of ${path}` }, text)
  const confirmed = (): unknown => confirm(`Discard your unsaved edits to ${path}?`) && discard()
  return element(
    'details',
    { class: 'stockpot-notice' },
    element('summary', `Your edits to ${path} are not saved. ${reason}`),
    box,
    button('Discard my edits', confirmed),
  )
}

function show(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text
}

/** Under the text: whether it is saved, the suggestion at the caret, and the switches. */
export class StatusPanel implements Panel {
  readonly dom: HTMLElement
  private readonly card: SuggestionCard
  private readonly saved = element('span', { class: 'stockpot-saved' })
  private readonly message = element('p', { class: 'stockpot-notice', role: 'status' })
  private readonly undelivered = element('div')
  private readonly retry: HTMLElement
  private readonly next: HTMLElement
  private readonly comment: HTMLElement
  private readonly suggesting: HTMLElement
  private readonly unsubscribe: () => void
  private offered = ''
  private timer: ReturnType<typeof setTimeout> | undefined

  constructor(
    private readonly view: EditorView,
    embedded: EmbeddedDocument,
  ) {
    this.card = new SuggestionCard(view)
    this.retry = button('Try again', () => embedded.open())
    this.next = button('', () => stepping(1)(view), { title: 'Go to the next suggestion', hidden: '' })
    this.comment = button('Comment', () => startComment(view))
    this.suggesting = button('Suggesting', () => switchSuggesting(view), { role: 'switch' })
    // A press on a button leaves the focus and the selection with the text.
    const onmousedown = (event: Event): void => event.preventDefault()
    const bar = element(
      'div',
      { class: 'stockpot-bar', onmousedown },
      this.saved,
      this.retry,
      this.next,
      this.comment,
      this.suggesting,
    )
    this.dom = element('div', { class: 'stockpot-panel' }, this.undelivered, this.message, this.card.dom, bar)
    this.unsubscribe = embedded.status.subscribe((status) => this.draw(status))
  }

  mount(): void {
    adoptThreadStyles(this.view.root)
    adoptStyles(this.view.root, PANEL_STYLES)
  }

  update({ state, startState, selectionSet }: ViewUpdate): void {
    const marks = state.field(marksField, false)
    if (!selectionSet && marks === startState.field(marksField, false)) return
    const count = marks?.length ?? 0
    show(this.next, count === 1 ? '1 suggestion' : `${count} suggestions`)
    this.next.hidden = count === 0
    this.card.draw()
  }

  destroy(): void {
    this.unsubscribe()
    clearTimeout(this.timer)
  }

  private draw({ state, mode, message = '', undelivered }: Status): void {
    const label =
      state === 'closed' ? 'Closed' : state === 'saved' && mode === 'reading' ? 'Up to date' : SAVE_LABELS[state]
    clearTimeout(this.timer)
    if (state === 'saved') this.timer = setTimeout(() => show(this.saved, label), SAVED_AFTER_MS)
    else show(this.saved, label)
    show(this.message, message)
    this.retry.hidden = state !== 'closed'
    this.comment.hidden = this.suggesting.hidden = mode === 'reading'
    const principal = this.view.state.facet(boundTo)?.principal()
    this.suggesting.ariaChecked = String(mode === 'suggesting')
    this.suggesting.ariaDisabled = String(!principal || !hasScope(principal, 'recipes:write'))
    const offered = JSON.stringify(undelivered)
    if (offered !== this.offered) this.undelivered.replaceChildren(...undelivered.map(offer))
    this.offered = offered
  }
}
