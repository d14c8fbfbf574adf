// Every file of the library, kept current by the change feed.
import { batch, computed, signal, useComputed } from '@preact/signals'
import type { ChangePage, FileEntry } from '@stockpot/core'
import { isRecipeFile, pathKey } from '@stockpot/core'
import { useMemo } from 'preact/hooks'

export type FilesById = ReadonlyMap<number, FileEntry>

export const files = signal<FilesById>(new Map())

/** False until the first full list is here, from the server or from this browser's copy. */
export const filesLoaded = signal(false)

/** Each file's id and path. Unlike `files`, it changes only when a file comes, goes, moves or becomes a recipe. */
export const places = signal<readonly Pick<FileEntry, 'id' | 'path' | 'kind'>[]>([])

const idsByPath = computed(() => new Map(places.value.map(({ id, path }) => [pathKey(path), id])))

export function setFiles(next: FilesById): void {
  const before = files.peek()
  const moved =
    next.size !== before.size ||
    [...next.values()].some(
      ({ id, path, recipe }) => before.get(id)?.path !== path || before.get(id)?.recipe !== recipe,
    )
  batch(() => {
    files.value = next
    if (moved) places.value = [...next.values()].map(({ id, path, kind }) => ({ id, path, kind }))
  })
}

export function withChanges(before: FilesById, changes: ChangePage['changes']): FilesById {
  const after = new Map(before)
  for (const change of changes) {
    if ('removed' in change) after.delete(change.id)
    else after.set(change.id, change)
  }
  return after
}

export function fileAt(path: string): FileEntry | undefined {
  const id = idsByPath.value.get(pathKey(path))
  return id === undefined ? undefined : files.peek().get(id)
}

/** Also for a Markdown file that only its front matter makes a recipe. */
export function isRecipeAt(path: string): boolean {
  return isRecipeFile(fileAt(path) ?? { path })
}

/** One file as it is now. The component renders again when this file changes, and not for others. */
export function useFile(id: number | undefined): FileEntry | undefined {
  return useMemo(() => computed(() => (id === undefined ? undefined : files.value.get(id))), [id]).value
}

/** One fact about a file. Typing changes a file's revision all the time, and this renders nothing for that. */
export function useFileField<Name extends keyof FileEntry>(
  id: number | undefined,
  name: Name,
): FileEntry[Name] | undefined {
  return useMemo(() => computed(() => (id === undefined ? undefined : files.value.get(id)?.[name])), [id, name]).value
}

/** A value that changes whenever a file that passes `test` does: a dependency for `useAnswer`. */
export function useChangesTo(test: (file: FileEntry) => boolean): string {
  return useComputed(() => {
    let stamp = ''
    for (const file of files.value.values()) if (test(file)) stamp += `${file.id}:${file.revision}:${file.path}\n`
    return stamp
  }).value
}

export const pendingCount = computed(() => {
  let pending = 0
  for (const file of files.value.values()) pending += file.pending
  return pending
})
