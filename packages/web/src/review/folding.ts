// Which suggestions a reviewer can take in as one: the same change in many places, or a passage that moved.
import { diffWords, type SuggestionInfo } from '@stockpot/core'

export type Suggestions = [SuggestionInfo, ...SuggestionInfo[]]

/**
 * What one card shows. A `move` has the suggestion that removes the passage, then the one that adds it. A `rewrite` is
 * the parts of a whole new text that can only be decided together. A `remark` is a typed comment, then its highlight.
 */
export interface Fold {
  /** Stays the same while its members are decided one by one. */
  key: string
  kind: 'single' | 'alike' | 'move' | 'rewrite' | 'remark'
  suggestions: Suggestions
}

const FEWEST_ALIKE = 3
/** Fewer words than this leave one place and turn up in another by chance. */
const FEWEST_MOVED_WORDS = 3

/** One that someone has typed in needs a look of its own. */
function isFoldable({ kind, state = 'intact', status }: SuggestionInfo): boolean {
  return ['replacement', 'insertion', 'deletion'].includes(kind) && (status !== 'pending' || state === 'intact')
}

/** What must be equal for one byline and one outcome to be true of two suggestions. */
function originOf({ author, change_set, status, decided_by, reason }: SuggestionInfo): unknown[] {
  return [author, change_set, status, decided_by, reason]
}

const likenesses = new WeakMap<SuggestionInfo, string>()

/** Equal for suggestions that change the same words in the same way, whatever text each quotes around them. */
function likenessOf(suggestion: SuggestionInfo): string {
  let likeness = likenesses.get(suggestion)
  if (likeness === undefined) {
    const changed = diffWords(suggestion.old, suggestion.new).filter(({ kind }) => kind !== 'same')
    // "50" to "30" is one change for butter and quite another for minutes.
    const effects = suggestion.effects.map(({ name }) => name)
    likeness = JSON.stringify([originOf(suggestion), changed, effects])
    likenesses.set(suggestion, likeness)
  }
  return likeness
}

/** The words that a suggestion only removes or only adds. */
function shiftOf({
  old,
  new: next,
  group,
}: SuggestionInfo): { adds: boolean; start: number; words: string[] } | undefined {
  const [before, after] = [old.match(/\S+/g) ?? [], next.match(/\S+/g) ?? []]
  const adds = after.length > before.length
  const [short, long] = adds ? [before, after] : [after, before]
  const size = long.length - short.length
  // A rewrite's parts are grouped because lines moved, so there a short heading counts too.
  if (size < (group === undefined ? FEWEST_MOVED_WORDS : 1)) return undefined
  let start = 0
  while (start < short.length && short[start] === long[start]) start++
  if (short.some((word, index) => index >= start && word !== long[index + size])) return undefined
  return { adds, start, words: long.slice(start, start + size) }
}

export function findMoves(suggestions: SuggestionInfo[]): Fold[] {
  const shifts = suggestions.flatMap((suggestion) => {
    const shift = shiftOf(suggestion)
    return shift ? [{ suggestion, ...shift }] : []
  })
  const byWords = Map.groupBy(shifts, ({ suggestion, words }) =>
    JSON.stringify([originOf(suggestion), suggestion.change_set ?? suggestion.document_id, words.toSorted()]),
  )
  return [...byWords.values()].flatMap((pair): Fold[] => {
    const [from, to] = [pair.find(({ adds }) => !adds), pair.find(({ adds }) => adds)]
    if (!from || !to || pair.length > 2) return []
    // Where a passage starts like the text after it, as headings do, its words are found in a rotated order.
    const rotated = ` ${[...from.words, ...from.words].join(' ')} `.includes(` ${to.words.join(' ')} `)
    return rotated
      ? [{ key: `move ${from.suggestion.id}`, kind: 'move', suggestions: [from.suggestion, to.suggestion] }]
      : []
  })
}

function findRewrites(suggestions: SuggestionInfo[]): Fold[] {
  const grouped = suggestions.filter(({ group }) => group !== undefined)
  return [...Map.groupBy(grouped, ({ group, status }) => `${group} ${status}`)].map(([key, parts]) => {
    const [move] = parts.length === 2 ? findMoves(parts.filter(isFoldable)) : []
    return move ?? { key, kind: 'rewrite', suggestions: parts as Suggestions }
  })
}

function findRemarks(suggestions: SuggestionInfo[]): Fold[] {
  return suggestions.flatMap((comment, index): Fold[] => {
    const highlight = suggestions[index - 1]
    const paired = highlight?.kind === 'highlight' && highlight.document_id === comment.document_id
    return paired && highlight.old === comment.quote
      ? [{ key: comment.id, kind: 'remark', suggestions: [comment, highlight] }]
      : []
  })
}

/** Every suggestion is in exactly one fold, which stands where its first suggestion did. */
export function foldSuggestions(suggestions: SuggestionInfo[]): Fold[] {
  const folds = new Map<SuggestionInfo, Fold>()
  const add = (fold: Fold): void => {
    for (const suggestion of fold.suggestions) folds.set(suggestion, fold)
  }
  findRewrites(suggestions).forEach(add)
  findRemarks(suggestions).forEach(add)
  const foldable = suggestions.filter((suggestion) => isFoldable(suggestion) && !folds.has(suggestion))
  findMoves(foldable).forEach(add)
  const unmoved = foldable.filter((suggestion) => !folds.has(suggestion))
  for (const [key, alike] of Map.groupBy(unmoved, likenessOf))
    if (alike.length >= FEWEST_ALIKE) add({ key, kind: 'alike', suggestions: alike as Suggestions })
  return [
    ...new Set(suggestions.map((one): Fold => folds.get(one) ?? { key: one.id, kind: 'single', suggestions: [one] })),
  ]
}

/** The passage of a move, with its line breaks, as it will read in its new place. */
export function movedText(to: SuggestionInfo): string {
  const { words = [], start = 0 } = shiftOf(to) ?? {}
  const found = [...to.new.matchAll(/\S+/g)]
  return to.new.slice(found[start]?.index, found[start + words.length]?.index).trim()
}
