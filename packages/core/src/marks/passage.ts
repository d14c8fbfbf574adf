// Finds the one passage that an edit means, or says why there is none.
import { quote, StockpotError } from '../errors.ts'
import { countWhile, lineAt, type Range } from '../splices.ts'
import { normalize } from '../unicode.ts'

const LINES_NAMED = 20
/** In a longer text, looking for the nearest passage would hold everyone else up. */
const LONGEST_HINTED = 1024 * 1024
const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' })

/** The text with the differences that an agent cannot see taken out: quote style, space width, line ends, Unicode form. */
export function fold(text: string): string {
  return normalize(text, 'NFD')
    .replace(/\r\n?/g, '\n')
    .replace(/[‘’‚‛]/g, "'")
    .replace(/[“”„‟]/g, '"')
    .replace(/[\u00a0\u2007\u202f]/g, ' ')
}

/** Every place of `wanted`: the exact ones, else those that differ only as `fold` allows. */
export function matchesOf(text: string, wanted: string): Range[] {
  const exact = occurrences(text, wanted).map((at) => {
    // A passage that starts with a line end takes the whole of a CRLF.
    return { from: text[at] === '\n' && text[at - 1] === '\r' ? at - 1 : at, to: at + wanted.length }
  })
  return exact.length > 0 ? exact : foldedOccurrences(text, wanted)
}

/** As `matchesOf`, and there must be one. */
export function findAll(path: string, text: string, wanted: string): [Range, ...Range[]] {
  const [first, ...rest] = matchesOf(text, wanted)
  if (first) return [first, ...rest]
  throw new StockpotError('not_found', `${quote(wanted)} was not found in ${path}. ${hint(text, wanted)}`)
}

export function findOnce(path: string, text: string, wanted: string): Range {
  const matches = findAll(path, text, wanted)
  if (matches.length === 1) return matches[0]
  const lines = [...new Set(matches.slice(0, LINES_NAMED).map(({ from }) => lineAt(text, from)))]
  const where = `${lines.length > 1 ? 'lines' : 'line'} ${lines.join(', ')}${matches.length > LINES_NAMED ? ', …' : ''}`
  throw new StockpotError(
    'conflict',
    `${quote(wanted)} occurs ${matches.length} times in ${path} (${where}). Include more of the surrounding text.`,
  )
}

/** Whether `offset` falls inside what a reader takes for one character. */
export function splitsCharacter(text: string, offset: number): boolean {
  if (offset <= 0 || offset >= text.length) return false
  const start = Math.max(0, offset - 256)
  return graphemes.segment(text.slice(start, offset + 2)).containing(offset - start)?.index !== offset - start
}

/** Every start of `wanted`, overlapping ones too. Knuth–Morris–Pratt, since `indexOf` is quadratic on "aaaa…". */
export function occurrences(text: string, wanted: string): number[] {
  const border = new Int32Array(wanted.length)
  const step = (matched: number, code: number): number => {
    let length = matched
    while (length > 0 && wanted.charCodeAt(length) !== code) length = border[length - 1] as number
    return wanted.charCodeAt(length) === code ? length + 1 : 0
  }
  for (let at = 1; at < wanted.length; at++) border[at] = step(border[at - 1] as number, wanted.charCodeAt(at))
  const starts: number[] = []
  const head = wanted.slice(0, 8)
  for (let at = 0, matched = 0; at < text.length; at++) {
    if (matched === 0) at = text.indexOf(head, at)
    if (at === -1) break
    matched = step(matched, text.charCodeAt(at))
    if (matched === wanted.length) starts.push(at + 1 - matched)
  }
  return starts
}

function foldedOccurrences(text: string, wanted: string): Range[] {
  // Each entry is a line end or an accented letter whose length changed: its place in the folded text, and the drift after it.
  const changed: (Range & { drift: number })[] = []
  let drift = 0
  const folded = text.replace(/\r\n?|\P{M}?\p{M}{1,30}|\P{ASCII}/gu, (cluster: string, at: number) => {
    const plain = fold(cluster)
    if (plain.length !== cluster.length) {
      const from = at + drift
      drift += plain.length - cluster.length
      changed.push({ from, to: from + plain.length, drift })
    }
    return plain
  })
  const original = (offset: number): number | undefined => {
    const last = changed[countWhile(changed, ({ from }) => from < offset) - 1]
    return last && offset < last.to ? undefined : offset - (last?.drift ?? 0)
  }
  const needle = fold(wanted)
  return occurrences(folded, needle).flatMap((start) => {
    const [from, to] = [original(start), original(start + needle.length)]
    return from === undefined || to === undefined ? [] : { from, to }
  })
}

function hint(text: string, wanted: string): string {
  if (text === '') return 'It is empty. To fill it, call propose with its file_path and content.'
  const advice = 'Copy the text exactly, without line numbers, or read the document again: it may have changed.'
  if (text.length > LONGEST_HINTED) return advice
  const lines = text.split('\n')
  const count = Math.min(wanted.trim().split('\n').length, 12)
  const first = nearestLine(lines, wanted, count)
  const passage = lines.slice(first, first + count).map((line) => (line.length > 400 ? `${line.slice(0, 400)}…` : line))
  if (passage.join('') === '') return advice
  return `${advice} The nearest passage is at line ${first + 1}:\n${passage.join('\n').toWellFormed()}`
}

/** The start of the `count` lines that share the most three-letter runs with what was wanted. */
function nearestLine(lines: string[], wanted: string, count: number): number {
  const eachRun = (text: string, visit: (run: number) => void): void => {
    const lower = text.toLowerCase()
    for (let at = 0, run = 0; at < lower.length; at++) {
      run = ((run << 10) | (lower.charCodeAt(at) & 0x3ff)) & 0x3fffffff
      if (at >= 2) visit(run)
    }
  }
  const lastSeenOn = new Map<number, number>()
  eachRun(wanted, (run) => lastSeenOn.set(run, -1))
  const scores = lines.map((line, index) => {
    let score = 0
    eachRun(line, (run) => {
      if ((lastSeenOn.get(run) ?? index) === index) return
      lastSeenOn.set(run, index)
      score++
    })
    return score
  })
  let best = { first: 0, score: 0 }
  let score = 0
  for (const [index, added] of scores.entries()) {
    score += added - (scores[index - count] ?? 0)
    if (score > best.score) best = { first: Math.max(0, index - count + 1), score }
  }
  return best.first
}
