// A suggestion in a plan, as the meals that it changes: "Tuesday: dal → risotto".
import { compareMenus, describeEntry, type MenuEntry, type MenuRecipe } from '@stockpot/cooklang'
import type { DocumentText, SuggestionInfo } from '@stockpot/core'
import { lineAt } from '@stockpot/core'
import type { VNode } from 'preact'
import { api } from '../connection/api.ts'
import { useFile } from '../connection/files.ts'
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
  const titleOf = ({ target, name }: MenuRecipe): string => dishAt(path, target)?.title ?? name
  /** A meal's label is said once for as long as it holds. */
  const words = (entries: MenuEntry[], before?: MenuEntry): string =>
    entries
      .map((entry, index) => (entry.meal === (entries[index - 1] ?? before)?.meal ? { ...entry, meal: null } : entry))
      .map((entry) => describeEntry(entry, titleOf))
      .join(', ')
  return (
    <CookView source={source}>
      <ul class="plan-change">
        {changes.map(({ day, removed, added }) => (
          <li key={day.name + day.date}>
            <strong title={shortDate(day)}>{day.name || 'Any day'}:</strong>{' '}
            <span class="difference">
              {removed.length > 0 && <del>{words(removed)}</del>}
              {removed.length > 0 && added.length > 0 && ' → '}
              {added.length > 0 && <ins>{words(added, removed.at(-1))}</ins>}
            </span>
          </li>
        ))}
      </ul>
    </CookView>
  )
}
