import { storedSignal } from '../offline/stored-signal.ts'

export const appearance = storedSignal<'system' | 'light' | 'dark'>('appearance', 'system')

export function applyAppearance(): void {
  appearance.subscribe((theme) => {
    document.documentElement.dataset.theme = theme
  })
}
