import type { Effect } from '@stockpot/core'
import { diffArrays } from 'diff'
import { type Amount, amountKey, groupsOf, printAmount, sumAmounts, unitSize } from './amounts.ts'
import { secondsOfTimer } from './durations.ts'
import type { Mention, ParsedRecipe } from './recipe.ts'
import { secondsIn, sizesIn } from './units.ts'

/** Something that a cook weighs, times or counts. Two with one `key` and one `size` are the same for the dish. */
interface Fact {
  key: string
  name: string
  size: string
  shown: string | null
}

/** What a change means for the dish. Rewording a step, or writing 1 kg for 1000 g, means nothing. */
export function recipeEffects(before: ParsedRecipe, after: ParsedRecipe): Effect[] {
  const servings = compare('servings', servingsOf(before), servingsOf(after))
  // A recipe with a syntax error has no ingredients, which is not the same as losing them all.
  if (before.unchecked || after.unchecked) return servings
  return [
    ...compare('ingredient', ingredientsOf(before), ingredientsOf(after)),
    ...compareTimers(timersOf(before), timersOf(after)),
    ...servings,
  ]
}

function sizeOf(amount: Amount, unit: number): string {
  const { value } = amount
  return typeof value === 'string' ? value : [value.low, value.high].map((end) => (end * unit).toPrecision(9)).join()
}

function servingsOf({ servingsText: shown }: ParsedRecipe): Fact[] {
  return shown === null
    ? []
    : [{ key: '', name: 'servings', size: shown.match(/[\p{N}.,]+/gu)?.join() ?? shown, shown }]
}

function ingredientsOf(recipe: ParsedRecipe): Fact[] {
  return groupsOf(recipe.ingredients, ({ name }) => name.toLowerCase()).map((mentions) => {
    const { name } = mentions[0]
    const sums = sumAmounts(mentions.flatMap(({ amount }) => amount ?? []))
    // Small eggs for large ones change the dish, though a list adds them up.
    const sizes = sums.map((sum) => `${amountKey(sum)} ${sizesIn(sum.unit)} ${sizeOf(sum, unitSize(sum))}`)
    return {
      key: name.toLowerCase(),
      name,
      size: sizes.sort().join(),
      shown: sums.map(printAmount).join(' + ') || null,
    }
  })
}

function sizeOfTimer(seconds: number | undefined, shown: string | null): string {
  return seconds === undefined || /[-–]| to /.test(shown ?? '')
    ? (shown ?? '')
    : [seconds, seconds].map((end) => end.toPrecision(9)).join()
}

function timersOf(recipe: ParsedRecipe): Fact[] {
  const factOf = (timer: Mention): Fact[] => {
    if (timer.type !== 'timer') return []
    const { name, amount } = timer
    const shown = amount && printAmount(amount)
    const seconds = secondsIn(amount?.unit ?? '')
    const size = amount && seconds ? sizeOf(amount, seconds) : sizeOfTimer(secondsOfTimer(amount), shown)
    return [{ key: name?.toLowerCase() ?? '', name: name ?? 'timer', size, shown }]
  }
  return recipe.steps.flatMap((step) => step.mentions).flatMap(factOf)
}

/** Most timers have no name, so they are matched by their order, once those that stayed are set aside. */
function compareTimers(before: Fact[], after: Fact[]): Effect[] {
  const comparator = (a: Fact, b: Fact): boolean => a.key === b.key && a.size === b.size
  const runs = diffArrays(before, after, { comparator, maxEditLength: 200 })
  if (!runs) return compare('timer', before, after)
  const sideOf = (side: 'removed' | 'added'): Fact[] => runs.flatMap((run) => (run[side] ? run.value : []))
  return compare('timer', sideOf('removed'), sideOf('added'))
}

function compare(kind: Effect['kind'], before: Fact[], after: Fact[]): Effect[] {
  const waiting = new Map(groupsOf(after, ({ key }) => key).map((facts) => [facts[0].key, facts.reverse()]))
  const effects = before.flatMap((old) => {
    const next = waiting.get(old.key)?.pop()
    return next?.size === old.size ? [] : [effectOf(kind, old.name, old, next)]
  })
  const added = [...waiting.values()].flatMap((facts) => facts.reverse())
  return [...effects, ...added.map((fact) => effectOf(kind, fact.name, undefined, fact))]
}

function effectOf(kind: Effect['kind'], name: string, old: Fact | undefined, next: Fact | undefined): Effect {
  const [before, after] = [old?.shown ?? null, next?.shown ?? null]
  const label = kind === 'timer' && name !== 'timer' ? `${name} timer` : name
  if (old && next) {
    const text = `${label} ${before ?? 'no amount'} → ${after ?? 'no amount'}`
    return { kind, change: 'changed', name, before, after, text }
  }
  const text = [next ? 'adds' : 'removes', label, before ?? after].filter(Boolean).join(' ')
  return { kind, change: next ? 'added' : 'removed', name, before, after, text }
}
