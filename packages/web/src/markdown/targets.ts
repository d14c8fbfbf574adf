import { computed } from '@preact/signals'
import type { FileEntry } from '@stockpot/core'
import { LinkResolver } from '@stockpot/core'
import { fileAt, places } from '../connection/files.ts'
import type { Target } from './parts.ts'

const resolver = computed(() => new LinkResolver(places.value.map(({ path }) => path)))

/** The file that a link written in `from` leads to. A link to a heading alone leads to `from`. */
export function linkedFile(link: Target, from: string): FileEntry | undefined {
  if (link.target === '') return fileAt(from)
  const path = resolver.value.resolve(link, from)
  return path === undefined ? undefined : fileAt(path)
}
