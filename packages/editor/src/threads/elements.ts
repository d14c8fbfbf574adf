import element from 'crelt'

/** It ignores the second click of a double click, which would land on whatever the first one put there. */
export function button(label: string, run: () => unknown, attributes: Record<string, string> = {}): HTMLButtonElement {
  const onclick = (event: MouseEvent): void => void (event.detail > 1 || run())
  return element(
    'button',
    { type: 'button', class: 'stockpot-button', onclick, ...attributes },
    label,
  ) as HTMLButtonElement
}

export function avatar({ name, agent }: { name: string; agent: boolean }): HTMLElement {
  const look = agent ? 'stockpot-avatar stockpot-agent' : 'stockpot-avatar'
  return element('span', { class: look, 'aria-hidden': 'true' }, agent ? '✦' : [...name][0]?.toUpperCase())
}
