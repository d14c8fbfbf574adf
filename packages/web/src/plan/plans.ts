import { daysAfter, isOn, type MenuDay, readMenu } from '@stockpot/cooklang'
import { type DocumentText, type FileEntry, isMenuPath } from '@stockpot/core'
import { api } from '../connection/api.ts'
import { files, useChangesTo } from '../connection/files.ts'
import { type Answer, useAnswer } from '../connection/useAnswer.ts'
import { withOfflineCache } from '../offline/cache.ts'
import { today } from './today.ts'

/** Today is looked for in this many of the plans that were changed last, and as many of those made last. */
const RECENT = 8

/** The last changed first. */
export function allPlans(): FileEntry[] {
  const plans = [...files.value.values()].filter(({ path, kind }) => kind === 'document' && isMenuPath(path))
  return plans.sort((a, b) => b.updated_at.localeCompare(a.updated_at))
}

/** Such as `Week of 2026-03-09`, in the month that follows. */
function isNamedForNow({ path }: FileEntry): boolean {
  const first = /\d{4}-\d\d-\d\d/.exec(path)?.[0]
  return first !== undefined && first <= today() && first > daysAfter(today(), -31)
}

export interface PlannedDay {
  file: FileEntry
  day: MenuDay
}

/** Today in every plan that has its date, or failing that in the latest one that has its weekday. */
export function useToday(): Answer<PlannedDay[]> {
  const changes = useChangesTo(({ path }) => isMenuPath(path))
  const load = async (signal: AbortSignal): Promise<PlannedDay[]> => {
    const all = allPlans().filter(({ proposed }) => !proposed)
    // Renaming a recipe changes every old plan that has it.
    const newest = all.toSorted((a, b) => b.id - a.id)
    const recent = [...new Set([...all.slice(0, RECENT), ...newest.slice(0, RECENT), ...all.filter(isNamedForNow)])]
    const read = async (file: FileEntry): Promise<{ file: FileEntry; text: string }> => {
      return { file, text: (await api.get<DocumentText>(`/api/documents/${file.id}`, { view: 'base' }, signal)).text }
    }
    const plans = await withOfflineCache('plans', () => Promise.all(recent.map(read)))
    const days = plans.flatMap(({ file, text }) => readMenu(text).map((day) => ({ file, day })))
    const found = days.filter(({ day }) => isOn(day, today(), navigator.language))
    const dated = found.filter(({ day }) => day.date)
    return dated.length > 0 ? dated : found.slice(0, 1)
  }
  return useAnswer(load, [today()], [changes])
}
