import type { ChangeSetInfo, SuggestionInfo } from '@stockpot/core'
import { count, diffWords, isFileKind, type WordPart } from '@stockpot/core'
import { oneLine, painter, plain, type Style } from '../terminal/text.ts'

/** What is decided at once: a change set's pending suggestions, or one suggestion. */
export interface Item {
  id: string
  isSet: boolean
  suggestions: SuggestionInfo[]
}

const CONTEXT_LINES = 1
const changes: Record<'removed' | 'added', { style: Style; open: string; close: string }> = {
  removed: { style: ['red', 'strikethrough'], open: '[-', close: '-]' },
  added: { style: ['green', 'underline'], open: '{+', close: '+}' },
}
const warnings = {
  intact: undefined,
  edited: 'Someone has typed inside this suggestion. A decision covers the text as it is shown here.',
  broken: 'Its marks are damaged. Either decision removes what is left of them, and keeps both texts.',
  gone: 'Its words or its marks are no longer in the text. A decision changes no text.',
}

const fileWarnings = {
  file_move: 'The file has been moved since this was suggested.',
  file_deletion: 'The text has changed since this was suggested. Accepting moves it to the trash as it is shown here.',
}

export function itemsOf(suggestions: SuggestionInfo[]): Item[] {
  const items = new Map<string, Item>()
  for (const suggestion of suggestions) {
    const id = suggestion.change_set ?? suggestion.id
    if (!items.has(id)) items.set(id, { id, isSet: suggestion.change_set !== null, suggestions: [] })
    items.get(id)?.suggestions.push(suggestion)
  }
  return [...items.values()]
}

export function renderItem({ id, isSet, suggestions }: Item, set: ChangeSetInfo | undefined, colour: boolean): string {
  const paint = painter(colour)
  if (!isSet) return suggestions.map((suggestion) => render(suggestion, colour).join('\n')).join('\n\n')
  const title = paint('bold', oneLine(suggestions[0]?.change_set_title ?? ''))
  const note = set?.note
  const size = Math.max(suggestions.length, set?.suggestions.filter(({ status }) => status !== 'withdrawn').length ?? 0)
  const part = size > suggestions.length ? `, ${suggestions.length} shown here` : ''
  const lines = [
    `${paint('yellow', oneLine(id))}  ${title}  ${paint('dim', `a change set of ${count(size, 'change')}${part}`)}`,
    ...labelled('Note', note),
  ]
  for (const suggestion of suggestions) {
    const own = { ...suggestion, note: suggestion.note === note ? null : suggestion.note }
    lines.push('', ...render(own, colour).map((line) => `  ${line}`))
  }
  return lines.join('\n')
}

function render(suggestion: SuggestionInfo, colour: boolean): string[] {
  const paint = painter(colour)
  const { id, path, line, kind, author, status, state = 'intact', effects } = suggestion
  const what = kind === 'comment' || kind === 'highlight' ? `a ${kind} ` : ''
  const outcome = status === 'pending' ? '' : `, ${status} by ${suggestion.decided_by}`
  const byline = `${what}${author === null ? 'marked in the text' : `by ${author}`}${outcome}`
  const place = line === undefined ? path : `${path}:${line}`
  const warning = isFileKind(kind) ? state === 'edited' && fileWarnings[kind] : warnings[state]
  return [
    `${paint('yellow', oneLine(id))}  ${paint('bold', oneLine(place))}  ${paint('dim', oneLine(byline))}`,
    ...passage(suggestion, colour).map((text) => `  ${paint('dim', '│')} ${text}`),
    ...labelled('On', suggestion.quote),
    ...labelled('Note', suggestion.note),
    ...labelled('Revised from', suggestion.revised && (suggestion.revised.previous || '(nothing)')),
    ...labelled('Effect', effects.map(({ text }) => oneLine(text)).join('\n')),
    ...labelled(
      'Moves text',
      suggestion.group && status === 'pending' ? 'It is decided together with the other parts of the move.' : null,
    ),
    ...labelled('Reason', suggestion.reason),
    ...labelled('Take care', warning || undefined).map((text) => paint('yellow', text)),
  ]
}

/** Every line is indented, so that nobody's text can pass for a heading. */
function labelled(label: string, text: string | null | undefined): string[] {
  if (!text) return []
  return plain(text)
    .split('\n')
    .map((line, index) => `  ${index === 0 ? `${label}:` : ' '.repeat(label.length + 1)} ${line}`)
}

/** The difference in its context, as lines. */
function passage({ old, new: replacement, context, kind }: SuggestionInfo, colour: boolean): string[] {
  if (kind === 'file_move') return [oneLine(`Move ${old || 'it'} to ${replacement || 'a folder that you cannot see'}`)]
  if (kind === 'file_deletion') {
    const text = old === '' ? [] : shown({ kind: 'removed', text: old.trimEnd() }, colour).split('\n')
    return ['Move this file to the trash', ...text]
  }
  const before = (context?.before ?? '').split('\n').slice(-1 - CONTEXT_LINES)
  const after = (context?.after ?? '').split('\n').slice(0, 1 + CONTEXT_LINES)
  const difference = diffWords(old, replacement).map((part) => shown(part, colour))
  const middle = kind === 'highlight' ? eachLine(difference.join(''), 'inverse', colour) : difference.join('')
  const text = plain(before.join('\n').trimStart()) + middle + plain(after.join('\n').trimEnd())
  return text.split('\n')
}

function shown({ kind, text }: WordPart, colour: boolean): string {
  if (kind === 'same') return plain(text)
  const { style, open, close } = changes[kind]
  // A line break that comes or goes would not show by its colour.
  return colour ? eachLine(plain(text).replaceAll('\n', '↵\n'), style, true) : open + plain(text) + close
}

function eachLine(text: string, style: Style, colour: boolean): string {
  const paint = painter(colour)
  return text
    .split('\n')
    .map((line) => paint(style, line))
    .join('\n')
}
