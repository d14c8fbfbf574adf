import type { Range } from '../splices.ts'

/** A link in a text. Its span is the target as written, which is what a move replaces. */
export interface Link extends Range {
  kind: 'wiki' | 'markdown' | 'recipe' | 'canvas'
  /** Decoded, with no heading, block or label. */
  target: string
  /** What closes the target off, where that decides how another one has to be written in its place. */
  enclosure?: 'angles' | 'braces' | 'single-quotes' | 'double-quotes'
}

/** Longer than any path, even a percent-encoded one. It keeps hostile targets out of indexes and regexes. */
export const LONGEST_TARGET = 4096
