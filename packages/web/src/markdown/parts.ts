// A note as plain data, between the parser and the screen. Whatever is not named here is text.
import type { Link } from '@stockpot/core'

export type Target = Pick<Link, 'kind' | 'target'>

/** `anchor` is what follows the first `#`: a heading, or `^` and a block's id. */
export interface Destination extends Target {
  anchor: string
}

export interface Embed {
  kind: 'embed'
  to: Destination
  label: string
  width?: number
  height?: number
}

export interface Formula {
  kind: 'maths'
  tex: string
  display: boolean
}

export type Attributes = Record<string, string | number | undefined>

export type Part =
  | string
  | { kind: 'element'; tag: string; attributes?: Attributes; children: Part[] }
  | { kind: 'link'; to: Destination; children: Part[] }
  | { kind: 'code'; language: string; code: string }
  /** `open` is undefined if it does not fold. */
  | { kind: 'callout'; type: string; open: boolean | undefined; title: Part[]; children: Part[] }
  /** `sign` is the character in the box, and `at` its offset. */
  | { kind: 'task'; sign: string; at: number; label: string }
  | { kind: 'tag'; name: string }
  | { kind: 'footnote'; number: number }
  | Embed
  | Formula

export interface Note {
  /** The YAML between the lines of dashes. */
  properties: string
  body: Part[]
  /** In the order of their numbers. */
  footnotes: Part[][]
  embeds: Embed[]
}
