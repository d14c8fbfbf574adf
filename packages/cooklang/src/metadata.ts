import { isMap, isScalar, Lexer, Parser, parseDocument, visit } from 'yaml'
import type { RecipeMetadata } from './recipe.ts'
import { readYield } from './references.ts'
import { servingsIn } from './servings.ts'
import { type Finding, maskText } from './source.ts'
import { measureOf } from './units.ts'

type Entry = [key: string, value: unknown]

/** The YAML parser is slow, and reads a recipe's front matter again whenever the recipe changes. */
const mostFrontMatterChars = 16_000
const mostDepth = 50
const mostTokens = 3000

/** Takes the front matter and the `>>` lines out of a clean text. The body keeps every line in its place. */
export function splitMetadata(text: string): { metadata: RecipeMetadata; body: string; findings: Finding[] } {
  const lines = text.split('\n')
  const isFence = (line: string | undefined): boolean => line?.trim() === '---'
  const opening = lines.findIndex((line) => line.trim() !== '')
  const closing = isFence(lines[opening]) ? lines.findIndex((line, row) => row > opening && isFence(line)) : -1
  const { entries, findings } = readFrontMatter(closing < 0 ? [] : lines.slice(opening + 1, closing), opening + 1)
  if (isFence(lines[opening]) && closing < 0) {
    const message = 'The front matter is never closed, so it is read as a step. End it with a line of three dashes.'
    findings.push({ severity: 'warning', message, subject: '---', row: opening, start: 0, end: 3 })
  }
  lines.fill('', 0, closing + 1)
  const masked = maskText(lines.join('\n')).split('\n')
  const body = lines.map((line, row) => {
    // The parser would take any two such lines for front matter, and drop the steps above them.
    if (isFence(line)) return '--'
    const entry = masked[row]?.startsWith('>>') ? entryOf(line.slice(2).split(' --', 1)[0] ?? '') : undefined
    if (entry) entries.push(entry)
    return entry ? '' : line
  })
  return { metadata: interpret(entries), body: body.join('\n'), findings }
}

function entryOf(line: string): Entry | undefined {
  const colon = line.indexOf(':')
  return colon > 0 ? [line.slice(0, colon), line.slice(colon + 1)] : undefined
}

function readFrontMatter(lines: string[], firstRow: number): { entries: Entry[]; findings: Finding[] } {
  if (lines.length === 0) return { entries: [], findings: [] }
  const yaml = lines.join('\n')
  // A recipe keeps its title, and so its slug, while someone is halfway through typing another entry.
  const salvage = (cause: string, offset: number): ReturnType<typeof readFrontMatter> => {
    const row = yaml.slice(0, offset).split('\n').length - 1
    const line = lines[row] ?? ''
    const place = { row: firstRow + row, start: 0, end: line.length }
    const plain = yaml.slice(0, mostFrontMatterChars).split('\n')
    const entries = plain.map((each) => (/^\p{L}/u.test(each) ? entryOf(each) : undefined))
    return {
      entries: entries.flatMap((entry): Entry[] => (entry ? [[entry[0], unquote(String(entry[1]))]] : [])),
      findings: [
        { severity: 'error', message: `The front matter ${cause}`, subject: line.split(':')[0] ?? '', ...place },
      ],
    }
  }
  if (yaml.length > mostFrontMatterChars) {
    return salvage(`is over the limit of ${mostFrontMatterChars} characters. Move long text into notes.`, 0)
  }
  const excess = excessIn(yaml, mostTokens)
  if (excess) return salvage(excess, 0)
  const invalid = (reason: string): string =>
    `is not valid YAML: ${reason}. Put quotes around a value that holds signs.`
  try {
    // Every value stays text, so that the title 1984 and the version 1.10 are kept as written.
    const document = parseDocument(yaml, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false })
    const [error] = document.errors
    if (error) return salvage(invalid(error.message), Math.min(error.pos[0], yaml.trimEnd().length))
    const value: unknown = document.toJS({ mapAsMap: true }) ?? new Map()
    if (!(value instanceof Map)) return salvage('must be lines of the form "key: value".', 0)
    return { entries: [...value].map(([key, each]) => [textOf(key), each]), findings: [] }
  } catch {
    return salvage(invalid('an alias leads nowhere, or is used too often'), 0)
  }
}

/** Why a note's front matter cannot be read as properties. Its time grows with the length, which the caller bounds. */
export function yamlFault(yaml: string): string | undefined {
  if (excessIn(yaml, Infinity)) return `it nests over ${mostDepth} levels deep`
  const inLine = (cause: string, offset: number): string =>
    `${cause}, in line ${yaml.slice(0, offset).split('\n').length + 1}`
  // The parser's own search for repeated keys is quadratic.
  const document = parseDocument(yaml, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false })
  const [error] = document.errors
  if (error) return inLine(error.message, error.pos[0])
  let fault = document.contents === null || isMap(document.contents) ? undefined : 'it holds no properties'
  visit(document, {
    Map(_, { items }) {
      const names = new Set<unknown>()
      for (const key of items.map(({ key }) => key).filter(isScalar)) {
        if (names.has(key.value)) fault ??= inLine('Map keys must be unique', key.range?.[0] ?? 0)
        names.add(key.value)
      }
    },
  })
  return fault
}

/** Asked first, because the stack overflow that deep YAML causes can abort the whole process, past any `catch`. */
function excessIn(yaml: string, most: number): string | undefined {
  let tokens = 0
  const parser = new Parser()
  for (const lexeme of new Lexer().lex(yaml)) {
    Array.from(parser.next(lexeme))
    if (parser.stack.length > mostDepth) return `nests over ${mostDepth} levels deep. Look for a stray bracket.`
    if (++tokens > most) return 'has hundreds of entries. Move some into notes.'
  }
  return undefined
}

function unquote(value: string): string {
  return value.trim().replace(/^(["'])(.*)\1$|^\[(.*)\]$/, '$2$3')
}

/** The depth is bounded because a YAML alias can lead back to itself. */
function textOf(value: unknown, depth = 0): string {
  if (typeof value === 'string') return value.trim()
  if (depth > 2) return ''
  if (Array.isArray(value)) return value.map((each) => textOf(each, depth + 1)).join(', ')
  if (!(value instanceof Map)) return ''
  return [...value].map(([key, each]) => `${textOf(key, depth + 1)}: ${textOf(each, depth + 1)}`).join(', ')
}

function interpret(entries: Entry[]): RecipeMetadata {
  const values = new Map(entries.map(([key, value]) => [key.trim().toLowerCase(), value]))
  const take = (...keys: string[]): unknown => {
    const key = keys.find((each) => textOf(values.get(each)) !== '') ?? ''
    const value = values.get(key)
    values.delete(key)
    return value
  }
  const title = textOf(take('title')).replace(/\s+/g, ' ')
  const description = textOf(take('description', 'introduction'))
  const tags = textOf(take('tags', 'tag')).split(',')
  // It only marks a Markdown file as a recipe.
  take('recipe')
  const pictures = take('image', 'images', 'picture', 'pictures')
  const yieldText = textOf(values.get('yield')).replace('%', ' ')
  const yields = readYield(yieldText)
  // "12 biscuits" can stand for servings, and "500 ml" cannot.
  const servingsText = textOf(take('servings', 'serves')) || (measureOf(yields?.unit ?? null) ? '' : yieldText)
  return {
    title: title || null,
    description: description || null,
    tags: [...new Set(tags.flatMap((tag) => unquote(tag.replace(/^\s*\[|\]$/g, '')).replace(/^#/, '') || []))],
    servings: servingsIn(servingsText),
    servingsText: servingsText || null,
    yields,
    image: textOf(Array.isArray(pictures) ? pictures[0] : pictures) || null,
    metadata: Object.fromEntries([...values].map(([key, value]) => [key, key === 'yield' ? yieldText : textOf(value)])),
  }
}
