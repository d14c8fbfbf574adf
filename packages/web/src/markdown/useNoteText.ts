import type { DocumentText } from '@stockpot/core'
import { api, online } from '../connection/api.ts'
import { useFile } from '../connection/files.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { useSettled } from '../design/useSettled.ts'
import { withOfflineCache } from '../offline/cache.ts'

/** The requests under way, which the embeds of one note share. */
const requests = new Map<string, Promise<string>>()

export function noteText(id: number, revision: number | undefined): Promise<string> {
  const key = `${id} ${revision}`
  const load = async (): Promise<string> => (await api.get<DocumentText>(`/api/documents/${id}`, { view: 'base' })).text
  const request = requests.get(key) ?? withOfflineCache(`note ${id}`, load).finally(() => requests.delete(key))
  requests.set(key, request)
  return request
}

/** Another note's base view, kept up to date. Without a connection, it is the last one that this browser saw. */
export function useNoteText(id: number): { text?: string; error?: unknown } {
  const revision = useSettled(useFile(id)?.revision)
  const { value, error } = useAnswer(() => noteText(id, revision), [id], [revision, online.value])
  return { text: value, error }
}
