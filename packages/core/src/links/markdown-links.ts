import { decodeXML } from 'entities/decode'
import type { Range } from '../splices.ts'
import { type Link, LONGEST_TARGET } from './link.ts'

const external = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i
const encoded = /\\([!-/:-@[-`{-~])|&\w+;|(?:%[\da-f]{2})+/gi

/** The link to a file, if it is one, that the destination of a link, an image or a definition makes. */
export function markdownLink(text: string, { from: start, to: end }: Range): Link | undefined {
  const angles = text[start] === '<'
  const from = angles ? start + 1 : start
  const destination = text.slice(from, angles ? end - 1 : end)
  const written = destination.slice(0, destination.search(/#|\?\w{1,40}=|$/))
  if (written === '' || written.length > LONGEST_TARGET || external.test(written)) return undefined
  const target = written.replace(encoded, (run, escaped) => escaped ?? decoded(run))
  const link: Link = { kind: 'markdown', target, from, to: from + written.length }
  return angles ? { ...link, enclosure: 'angles' } : link
}

function decoded(run: string): string {
  if (run[0] === '&') return decodeXML(run)
  try {
    return decodeURIComponent(run)
  } catch {
    // Not UTF-8, so the percent sign was meant as itself, as in "100%beef.md".
    return run
  }
}

/** How `target` is written in the place of `link`'s, which reads `written`: encoded no more than that one is. */
export function writeMarkdownTarget(target: string, link: Link, written: string): string {
  const keepsSpaces = link.enclosure === 'angles' && !written.includes('%20')
  const keepsParentheses =
    link.enclosure === 'angles' || (/[^\\]\(/.test(written) && /^[^()]*\([^()]*\)[^()]*$/.test(target))
  const keepsUnicode = !/%[c-f][\da-f]%[89ab][\da-f]/i.test(written)
  return target.replace(/[\s%#?:<>\\|`"[\]()]|&(?=\w+;)|[^ -~]/gu, (character) => {
    if (character === ' ' && keepsSpaces) return character
    if (character === '(') return keepsParentheses ? character : '%28'
    if (character === ')') return keepsParentheses ? character : '%29'
    return character > '~' && keepsUnicode && character.trim() ? character : encodeURIComponent(character)
  })
}
