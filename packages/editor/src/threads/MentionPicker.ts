import type { Mentionable } from '@stockpot/core'
import element from 'crelt'
import { avatar } from './elements.ts'
import { matchingNames, mentionBefore } from './mentions.ts'

let pickers = 0

/** The names that a text box offers after an `@`. */
export class MentionPicker {
  readonly dom = element('div', {
    id: `stockpot-names-${++pickers}`,
    class: 'stockpot-names',
    role: 'listbox',
    'aria-label': 'Names',
    // Above the page, so that opening and closing it moves nothing that is about to be clicked.
    popover: 'manual',
  })
  /** Asked for at each new `@`, since people and agents come and go. */
  private everyone: Promise<Mentionable[]> | undefined
  private offered: Mentionable[] = []
  private chosen = 0

  constructor(
    private readonly box: HTMLTextAreaElement,
    private readonly load: () => Promise<Mentionable[]>,
  ) {
    box.setAttribute('aria-autocomplete', 'list')
    box.addEventListener('input', () => this.offer())
    box.addEventListener('click', () => this.offer())
    box.addEventListener('blur', () => this.show([]))
    // A press on a name must leave the focus, and so a phone's keyboard, with the box.
    this.dom.addEventListener('mousedown', (event) => event.preventDefault())
  }

  /** Whether the key was for the list. */
  takes({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
    const { offered, chosen } = this
    if (offered.length === 0 || ctrlKey || metaKey || shiftKey) return false
    if (key === 'ArrowDown') this.show(offered, (chosen + 1) % offered.length)
    else if (key === 'ArrowUp') this.show(offered, (chosen || offered.length) - 1)
    else if (key === 'Enter' || key === 'Tab') this.pick(chosen)
    else if (key === 'Escape') this.show([])
    else return false
    return true
  }

  private get mention(): ReturnType<typeof mentionBefore> {
    return mentionBefore(this.box.value, this.box.selectionStart)
  }

  private async offer(): Promise<void> {
    if (this.mention?.typed === '') this.everyone = undefined
    // Offline there is no list, and a name can still be typed out.
    if (this.mention) this.everyone ??= this.load().catch(() => [])
    const everyone = (await this.everyone) ?? []
    const { mention } = this
    this.show(mention && this.box.matches(':focus') ? matchingNames(everyone, mention.typed) : [])
  }

  private pick(index: number): void {
    const { box, mention } = this
    const name = this.offered[index]?.name
    if (mention && name) box.setRangeText(`@${name} `, mention.from, box.selectionStart, 'end')
    this.show([])
    box.dispatchEvent(new Event('input'))
  }

  private show(offered: Mentionable[], chosen = 0): void {
    const { box, dom } = this
    this.offered = offered
    this.chosen = chosen
    const options = offered.map((one, index) =>
      element(
        'div',
        {
          id: `${dom.id}-${index}`,
          role: 'option',
          'aria-selected': `${index === chosen}`,
          onclick: () => this.pick(index),
        },
        avatar(one),
        element('span', one.name),
        element('small', one.reachable ? (one.agent ? 'Agent' : '') : 'Will not be woken'),
      ),
    )
    dom.replaceChildren(...options)
    const open = offered.length > 0
    if (dom.isConnected) dom.togglePopover(open)
    for (const [name, value] of Object.entries({
      'aria-controls': dom.id,
      'aria-activedescendant': options[chosen]?.id,
    })) {
      if (value && open) box.setAttribute(name, value)
      else box.removeAttribute(name)
    }
    if (open) this.place()
  }

  /** Under the box, or over it where the screen or a phone's keyboard leaves no room. */
  private place(): void {
    const { left, top, bottom, width } = this.box.getBoundingClientRect()
    const { style } = this.dom
    Object.assign(style, { inset: 'auto', margin: '0', boxSizing: 'border-box', color: 'inherit' })
    Object.assign(style, { left: `${left}px`, width: `${Math.min(width, 340)}px` })
    const height = this.dom.offsetHeight + 4
    const screenEnd = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight
    style.top = `${bottom + height < screenEnd ? bottom + 4 : Math.max(0, top - height)}px`
  }
}
