import { messageOf } from '@stockpot/core'
import element from 'crelt'
import type { Conversations } from './Conversations.ts'
import { button } from './elements.ts'
import { MentionPicker } from './MentionPicker.ts'

export interface ComposerOptions {
  /** Where its draft is kept. */
  draftKey: string
  /** Names the box and its button. */
  action: 'Comment' | 'Reply'
  placeholder?: string
  /** If it rejects, the box says why and keeps the text. */
  send(text: string): Promise<unknown>
  /** Called on Cancel, and on Escape, which keeps the draft. */
  onLeave?(): void
}

/** The box in which a comment is written. Every keystroke is kept in this browser until it is sent or cancelled. */
export class Composer {
  readonly dom: HTMLElement
  private readonly box: HTMLTextAreaElement
  private readonly submit: HTMLButtonElement
  private readonly failure = element('p', { class: 'stockpot-failure', role: 'alert' })

  constructor(
    private readonly conversations: Conversations,
    private readonly options: ComposerOptions,
  ) {
    const { action, draftKey, placeholder = `${action}, or @ someone`, onLeave } = options
    this.box = element('textarea', {
      rows: '1',
      'aria-label': action,
      placeholder,
      oninput: () => this.edited(),
    }) as HTMLTextAreaElement
    this.box.value = conversations.draft(draftKey)
    this.submit = button(action, () => this.send(), { class: 'stockpot-button stockpot-primary', title: 'Ctrl Enter' })
    const picker = new MentionPicker(this.box, () => conversations.mentionable())
    const cancel = (): void => {
      this.clear()
      this.box.blur()
      onLeave?.()
    }
    const onkeydown = (event: KeyboardEvent): void => {
      if (event.isComposing) return
      if (!picker.takes(event)) {
        if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) void this.send()
        else if (event.key === 'Escape' && onLeave) onLeave()
        else return
      }
      event.preventDefault()
      event.stopPropagation()
    }
    const actions = element('div', { class: 'stockpot-actions' }, this.submit, button('Cancel', cancel))
    actions.addEventListener('mousedown', (event) => event.preventDefault())
    this.dom = element('div', { class: 'stockpot-composer', onkeydown }, this.box, picker.dom, this.failure, actions)
    this.draw()
  }

  get hasText(): boolean {
    return this.box.value.trim() !== ''
  }

  focus(): void {
    this.box.focus({ preventScroll: true })
    this.box.setSelectionRange(this.box.value.length, this.box.value.length)
  }

  private edited(): void {
    this.conversations.keepDraft(this.options.draftKey, this.box.value)
    this.failure.textContent = ''
    this.draw()
  }

  private clear(): void {
    this.box.value = ''
    this.edited()
  }

  private draw(): void {
    this.submit.disabled = !this.hasText || this.box.readOnly
    this.dom.classList.toggle('stockpot-drafted', this.hasText)
    // For browsers in which a text box cannot grow with its content.
    this.box.rows = Math.min(8, this.box.value.split('\n').length + Number(this.box.value.length > 30))
  }

  private async send(): Promise<void> {
    if (this.submit.disabled) return
    this.box.readOnly = true
    this.draw()
    try {
      await this.options.send(this.box.value.trim())
      this.clear()
    } catch (error) {
      this.failure.textContent = messageOf(error)
    }
    this.box.readOnly = false
    this.draw()
  }
}
