// From a pattern in ripgrep's syntax to a test of one line. RE2 does the matching, in time linear in the line.
import { checkLimit, type Limits, quote, StockpotError } from '@stockpot/core'
import { RE2JS, RE2JSSyntaxException } from 're2js'
import { mayHold } from './trigrams.ts'

export interface LineMatcher {
  test(line: string): boolean
  /** Finds literals of which every matching line holds one. Undefined if the pattern requires none. */
  prefilter: RegExp | undefined
  /** Whether a text with this filter of trigrams may hold one of them. */
  mayMatch(trigrams: Uint8Array): boolean
}

const WORD = String.raw`\p{L}\p{M}\p{Nd}\p{Pc}`
/** ripgrep's classes know every script, where RE2's know ASCII alone. Each is spelled so that it can join a set. */
const classes: Record<string, string> = {
  '\\d': String.raw`\p{Nd}`,
  '\\D': String.raw`\P{Nd}`,
  '\\s': String.raw`\t-\r\x85\p{Z}`,
  '\\S': String.raw`\x00-\x08\x0e-\x1f!-\x84\x86-\x9f\x{a1}-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{10ffff}`,
  '\\w': WORD,
  '\\W': String.raw`\p{Nl}\p{No}\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po}\p{S}\p{Z}\p{C}`,
}

const escapes = /\\[pPxu]\{[^{}]*\}|\\[pP].|\\x[\da-fA-F]{2}|\\u[\da-fA-F]{4}|\\[0-7]{1,3}|\\./gsu
const set = String.raw`\[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]\\])*\]`
const operator = String.raw`\(\?P?<\w+>|\(\?[a-zA-Z-]*[:)]|\{\d+(?:,\d*)?\}|\\[bBAz]|[()|*+?^$]`
/** The group is set for all but what matches one character. */
const tokens = new RegExp(`(${operator})|${set}|${escapes.source}|.`, 'gsu')

type Token = { text: string; isOperator: boolean }

export function compileRegex(pattern: string, ignoreCase: boolean, limits: Limits): LineMatcher {
  checkLimit(limits, 'patternChars', pattern.length, 'Characters in the pattern')
  const unquoted = pattern.replace(/\\Q(.*?)(?:\\E|$)|\\./gs, (all, quoted) =>
    quoted === undefined ? all : RE2JS.quote(quoted),
  )
  const parsed = [...unquoted.matchAll(tokens)].map(([text, operator]) => ({
    text,
    isOperator: operator !== undefined,
  }))
  if (parsed.some(({ text }) => text === '\n' || text === '\\n')) {
    throw refusal(
      pattern,
      'it holds a line break, and grep matches line by line. Search for one line, and ask for context with -A',
    )
  }
  const sourceWith = (before: string, after: string): string =>
    parsed.map(({ text, isOperator }) => (isOperator ? text : before + inRe2(text) + after)).join('')
  const compile = (source: string): RE2JS => {
    try {
      return RE2JS.compile(source, ignoreCase ? RE2JS.CASE_INSENSITIVE : 0)
    } catch (error) {
      throw error instanceof RE2JSSyntaxException ? refusal(pattern, explain(pattern, error.getDescription())) : error
    }
  }
  const plain = compile(sourceWith('', ''))
  const hasBoundary = parsed.some(({ text }) => /^\\b$/i.test(text))
  const framed = hasBoundary && compile(`^(?:...)*?(?:${sourceWith('(?:.', '.)')})`)
  const setsFlags = parsed.some(({ text, isOperator }) => isOperator && /^\(\?[a-zA-Z-]+[:)]$/.test(text))
  const literals = setsFlags ? [''] : requiredLiterals([...parsed])
  return {
    test: (line) => (framed && /\P{ASCII}/u.test(line) ? framed.test(frame(line)) : plain.test(line)),
    prefilter: prefilterOf(literals, ignoreCase),
    mayMatch: mayHold(literals, ignoreCase),
  }
}

const wordOrOther = new RegExp(`([${WORD}])|.`, 'gsu')

/** RE2's `\b` knows ASCII letters alone. With an ASCII sign of its kind on both sides of each character, it knows all. */
function frame(line: string): string {
  return line.replace(wordOrOther, (character, word) => (word ? `w${character}w` : ` ${character} `))
}

function inRe2(atom: string): string {
  // These classes hold both cases already, and folding them would take milliseconds.
  if (Object.hasOwn(classes, atom)) return `(?-i:[${classes[atom]}])`
  return atom.replace(escapes, (text) => classes[text] ?? text.replace(/^\\u\{?([\da-fA-F]+)\}?$/, String.raw`\x{$1}`))
}

function prefilterOf(literals: readonly string[], ignoreCase: boolean): RegExp | undefined {
  if (literals.includes('')) return undefined
  const source = literals.map((literal) => literal.replace(/[$()*+./?[\\\]^{|}]/g, String.raw`\$&`)).join('|')
  return new RegExp(source, ignoreCase ? 'giu' : 'g')
}

/** Takes tokens up to the end of their group. Each alternative gives its best run of plain characters, or its best group. */
function requiredLiterals(rest: Token[]): string[] {
  const shortest = (literals: string[]): number => Math.min(...literals.map(({ length }) => length))
  const literals: string[] = []
  let [best, run] = [[''], '']
  for (let token = rest.shift(); token && token.text !== ')'; token = rest.shift()) {
    const plain = token.isOperator ? null : /^(?:\\(\W)|([^.\\[]))$/u.exec(token.text)
    const group = token.isOperator && token.text[0] === '(' ? requiredLiterals(rest) : undefined
    const isRequired = !/^[*?{]/.test(rest[0]?.text ?? '')
    run = plain && isRequired ? run + (plain[1] ?? plain[2]) : ''
    const found = group && isRequired ? group : [run]
    if (shortest(found) > shortest(best)) best = found
    if (token.text === '|') literals.push(...best.splice(0, Infinity, ''))
  }
  return [...literals, ...best]
}

function explain(pattern: string, description: string): string {
  if (/\(\?<?[=!]/.test(pattern)) {
    return 'look-ahead and look-behind are not supported. Match the surrounding text too, or use \\b, ^, $ or a class such as [^a-z]'
  }
  if (description.includes('escape') && /\\(?:[1-9]|k<)/.test(pattern)) {
    return 'back-references are not supported. Write the repeated text out, or list the cases as in (aa|bb)'
  }
  return `${description}. It is a regular expression: to find one of \\ . + * ? ( ) | [ ] { } ^ $ itself, put a backslash before it`
}

function refusal(pattern: string, reason: string): StockpotError {
  return new StockpotError('invalid', `The pattern ${quote(pattern)} cannot be used: ${reason}.`)
}
