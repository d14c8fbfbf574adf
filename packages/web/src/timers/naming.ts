import type { StepPart } from '@stockpot/cooklang'

const MOST_WORDS = 4
/** What joins a clause to its neighbours, and says nothing alone. */
const JOINING =
  /^(?:a|an|and|about|another|approximately|around|at|for|further|in|least|of|on|or|over|the|then|to|until|with)$/i

function trimmed(words: string[]): string[] {
  return words.slice(0, words.findLastIndex((word) => !JOINING.test(word)) + 1)
}

/** What the timer at `position` is for, in the words that lead up to it: "Fry the onions". Empty if there are none. */
export function purposeOf(parts: readonly StepPart[], position: number): string {
  const before = parts.slice(0, position)
  const sentence = before
    .slice(before.findLastIndex(({ type }) => type === 'timer') + 1)
    .map((part) => (part.type === 'ingredient' ? part.name : part.text))
    .join('')
  const clauses = sentence.split(/[.,;:!?]\s|[。、(]|\sthen\s/).map((clause) => {
    const words = trimmed(clause.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}'’°.-]*/gu) ?? [])
    const first = words.findIndex((word) => !/^(?:and|then)$/i.test(word))
    // "Until soft" and "stirring often" are asides to the clause before.
    return /^(?:until|or|\p{L}{3,}ing)$/iu.test(words[first] ?? '')
      ? []
      : trimmed(words.slice(first, first + MOST_WORDS))
  })
  return clauses.findLast((words) => words.length > 0)?.join(' ') ?? ''
}

/** The label, with a number if it is taken. */
export function distinct(label: string, taken: readonly string[]): string {
  let free = label
  for (let number = 2; taken.includes(free); number++) free = `${label} (${number})`
  return free
}
