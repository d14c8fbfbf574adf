/** Where a text stands among notes that embed each other. */
export interface Nesting {
  /** The notes and sections around it, outermost first. */
  around: string[]
  /** How many it may embed, counting those inside them. Otherwise a few notes could show each other a million times. */
  allowance: number
}

const DEEPEST = 4

export const sectionKey = (path: string, anchor: string): string => `${path}#${anchor}`

export const outermost = (path: string, allowance = 100): Nesting => ({ around: [sectionKey(path, '')], allowance })

/** The nesting inside the embed at `index` of a text's `count`, or undefined if that one is to be a link. */
export function nestingIn(
  { around, allowance }: Nesting,
  key: string,
  index: number,
  count: number,
): Nesting | undefined {
  if (around.includes(key) || around.length > DEEPEST || index >= allowance) return undefined
  return { around: [...around, key], allowance: Math.max(0, Math.floor(allowance / count) - 1) }
}
