// A suggestion in a plan, as the meals that it changes: "Tuesday: dal → risotto".
import { compareMenus, type DayChange, describeEntry, type MenuEntry, type MenuRecipe } from '@stockpot/cooklang'
import type { DocumentText, SuggestionInfo } from '@stockpot/core'
import { LinkResolver, lineAt } from '@stockpot/core'
import type { VNode } from 'preact'
import { api } from '../connection/api.ts'
import { files, useFile } from '../connection/files.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { CookView, Passage } from '../review/SuggestionBody.tsx'
import { dishAt } from '../shopping/sources.ts'
import { shortDate, useDishes } from './Meal.tsx'

/** The plan with this one suggestion accepted. Undefined if its place is no longer certain. */
function accepting(base: string, { old, new: next, context, line = 1 }: SuggestionInfo): string | undefined {
  const { before = '', after = '' } = context ?? {}
  const passage = before + old + after
  const places: number[] = []
  for (
    let at = base.indexOf(passage);
    at !== -1 && places.length < 100;
    at = passage ? base.indexOf(passage, at + 1) : -1
  )
    places.push(at + before.length)
  const [at] = places.sort((a, b) => Math.abs(lineAt(base, a) - line) - Math.abs(lineAt(base, b) - line))
  return at === undefined ? undefined : base.slice(0, at) + next + base.slice(at + old.length)
}

/** A recipe that is suggested along with the plan has no title yet, but is not missing. */
function titleIn(path: string, { target, name }: MenuRecipe): string {
  const dish = dishAt(path, target)
  if (dish) return dish.title
  const suggested = [...files.value.values()].flatMap((file) => (file.proposed ? file.path : []))
  return `${name} (${new LinkResolver(suggested).resolve({ kind: 'recipe', target }, path) ? 'new' : 'not found'})`
}

/** One line for each meal that changes. */
function Day({ path, change: { day, removed, added } }: { path: string; change: DayChange }): VNode {
  const meals = [...new Set([...removed, ...added].map(({ meal }) => meal))]
  const words = (entries: MenuEntry[], meal: string | null): string =>
    entries
      .filter((entry) => entry.meal === meal)
      .map((entry) => describeEntry({ ...entry, meal: null }, (recipe) => titleIn(path, recipe)))
      .join(', ')
  return (
    <li>
      <strong>{day.name || 'Any day'}:</strong>{' '}
      {meals.map((meal) => {
        const [before, after] = [words(removed, meal), words(added, meal)]
        return (
          <span key={meal} class={meals.length > 1 ? 'difference one-of-meals' : 'difference'}>
            {meal && <span class="eyebrow">{meal} </span>}
            {before && <del>{before}</del>}
            {before && after && ' → '}
            {after && <ins>{after}</ins>}
          </span>
        )
      })}
    </li>
  )
}

export function PlanChange({ suggestion, wholeFile }: { suggestion: SuggestionInfo; wholeFile: boolean }): VNode {
  const { document_id: id, path, status } = suggestion
  const load = async (signal: AbortSignal): Promise<string | undefined> => {
    if (wholeFile || status !== 'pending') return undefined
    return (await api.get<DocumentText>(`/api/documents/${id}`, { view: 'base' }, signal)).text
  }
  const { value } = useAnswer(load, [id, wholeFile, status], [useFile(id)?.revision])
  const base = wholeFile ? '' : value
  const next = base === undefined ? undefined : accepting(base, suggestion)
  const changes = base === undefined || next === undefined ? [] : compareMenus(base, next)
  useDishes(
    path,
    changes.flatMap(({ removed, added }) => [...removed, ...added]),
  )
  const source = <Passage change={suggestion} brief={changes.length > 0} />
  if (changes.length === 0) return source
  const dates = changes.map(({ day }) => shortDate(day)).filter(Boolean)
  return (
    <CookView source={source}>
      <ul class="plan-change">
        {changes.map((change) => (
          <Day key={change.day.name + change.day.date} path={path} change={change} />
        ))}
      </ul>
      {dates.length > 0 && <span class="soft small">{[...new Set([dates[0], dates.at(-1)])].join(' to ')}</span>}
    </CookView>
  )
}
