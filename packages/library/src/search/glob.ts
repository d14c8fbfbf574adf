import { checkLimit, type Limits, messageOf, nameOf, pathKey, quote, StockpotError } from '@stockpot/core'
import micromatch from 'micromatch'

/** As in "Dal (1).md": they hold no choice, and start no extglob. */
const plainParentheses = /(?<![!?*+@\\])\(([^()|]*)\)/g
const MOST_CHOICES = 1000

/**
 * Tests paths against a glob, ignoring case and Unicode form as paths do, dot files included. micromatch backtracks, so
 * compile and test under a time limit.
 */
export function compileGlob(pattern: string, limits: Limits): (path: string) => boolean {
  checkLimit(limits, 'patternChars', pattern.length, 'Characters in the glob')
  const negated = /^!(?!\()/.test(pattern)
  const glob = pathKey(negated ? pattern.slice(1) : pattern).replace(/^(?:\.?\/)+/, '')
  if (glob === '') throw new StockpotError('invalid', 'The glob is empty. Give one like "**/*.cook".')
  try {
    const expressions = readingsOf(glob).map((reading) =>
      micromatch.makeRe(reading, { dot: true, posix: true, strictSlashes: true, windows: false }),
    )
    return (path) => {
      // To micromatch's "?" an emoji would be two characters.
      const key = pathKey(path).replace(/[^\0-\uffff]/gu, (emoji) => (glob.includes(emoji) ? emoji : '\ufffd'))
      return (key === glob || expressions.some((expression) => expression.test(key))) !== negated
    }
  } catch (error) {
    throw new StockpotError('invalid', `The glob ${quote(pattern)} cannot be used: ${messageOf(error)}`)
  }
}

/** For paths that lie in `folder`, with the glob relative to it. */
export function globWithin(pattern: string, folder: string, limits: Limits): (path: string) => boolean {
  const matches = compileGlob(pattern, limits)
  const depth = folder === '' ? 0 : folder.split('/').length
  return (path) => matches(depth === 0 ? path : path.split('/').slice(depth).join('/') || nameOf(path))
}

/** As in ripgrep, a glob with no slash matches names at any depth. */
export function grepGlob(glob: string, folder: string, limits: Limits): (path: string) => boolean {
  if (glob.startsWith('!') && !glob.startsWith('!(')) {
    const excluded = grepGlob(glob.replace(/^!+/, ''), folder, limits)
    return (path) => !excluded(path)
  }
  if (!glob.includes('/')) return compileGlob(`**/${glob}`, limits)
  const [fromRoot, fromFolder] = [compileGlob(glob, limits), globWithin(glob, folder, limits)]
  return (path) => fromRoot(path) || fromFolder(path)
}

/** Braces are expanded first, since micromatch alone reads `{8..12}` as a range of characters. */
function readingsOf(glob: string): string[] {
  const choices = glob.split('{').reduce((product, part) => {
    const [, first = 0, last = 0] = /^(-?\d+)\.\.(-?\d+)/.exec(part) ?? []
    return product * (part.split(',').length + Math.abs(Number(last) - Number(first)))
  }, 1)
  if (choices > MOST_CHOICES) throw new Error(`its braces give over ${MOST_CHOICES} choices.`)
  const expanded = micromatch.braces(glob, { expand: true, keepEscaping: true, keepQuotes: true } as micromatch.Options)
  // Paths are compared in lower case.
  const readings = expanded.map((reading) =>
    reading.replaceAll('[:upper:]', '[:lower:]').replace(plainParentheses, String.raw`\($1\)`),
  )
  // Names such as "Dal [draft].md" are common, so the brackets may also mean themselves.
  const literal = readings.map((reading) => reading.replace(/(?<!\\)[[\]]/g, String.raw`\$&`))
  return [...new Set([...readings, ...literal])].filter(Boolean)
}
