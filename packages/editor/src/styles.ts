// A page sets its own colours through the --stockpot-* properties. The defaults suit a plain light or dark page.
export const font = 'var(--stockpot-font, system-ui, sans-serif)'
export const ink = 'var(--stockpot-ink, CanvasText)'
export const surface = 'var(--stockpot-surface, Canvas)'
export const soft = 'var(--stockpot-soft, light-dark(#5c5c5c, #b5b5b5))'
export const line = 'var(--stockpot-line, #8886)'
export const accent = 'var(--stockpot-accent, light-dark(#1d5fb8, #8fbcff))'
export const agent = 'var(--stockpot-agent, light-dark(#60459a, #c8b5f2))'
export const notice = 'var(--stockpot-notice, light-dark(#704e06, #edcb7f))'
export const failure = 'var(--stockpot-failure, light-dark(#9f2a2a, #f5a9a2))'
export const added = 'var(--stockpot-added, light-dark(#2b5e2c, #a9d89f))'
export const removed = 'var(--stockpot-removed, light-dark(#9f2a2a, #f5a9a2))'

export function wash(colour: string, percent: number): string {
  return `color-mix(in srgb, ${colour} ${percent}%, transparent)`
}

const sheets = new Map<string, CSSStyleSheet>()

/** A constructed sheet needs no <style> element, which a content security policy may forbid. */
export function adoptStyles(root: DocumentOrShadowRoot, css: string): void {
  const sheet = sheets.get(css) ?? new CSSStyleSheet()
  if (!sheets.has(css)) sheet.replaceSync(css)
  sheets.set(css, sheet)
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet]
}
