import { computed } from '@preact/signals'
import type { FileEntry, Link } from '@stockpot/core'
import { nameKey, resolveLink } from '@stockpot/core'
import { fileAt, places } from '../connection/files.ts'

export type Target = Pick<Link, 'kind' | 'target'>

const pathsByName = computed(() => {
  const paths = places.value.map(({ path }) => path)
  return Map.groupBy(paths, nameKey)
})

/** The file that a link written in `from` leads to. A link to a heading alone leads to `from`. */
export function linkedFile(link: Target, from: string): FileEntry | undefined {
  if (link.target === '') return fileAt(from)
  const path = resolveLink(link, from, pathsByName.value.get(nameKey(link.target)) ?? [])
  return path === undefined ? undefined : fileAt(path)
}
