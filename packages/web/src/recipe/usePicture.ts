import type { FileEntry } from '@stockpot/core'
import { useState } from 'preact/hooks'
import { withQuery } from '../connection/api.ts'
import { fileAt } from '../connection/files.ts'

export function fileOfPicture(url: string): FileEntry | undefined {
  return fileAt(decodeURIComponent(url.replace('/api/files/', '')))
}

/** What an `<img>` needs to show a recipe's picture. Undefined if there is none, or it could not be loaded. */
export function usePicture(url: string | null, size?: 'small' | 'large'): { src: string; onError(): void } | undefined {
  const [missing, setMissing] = useState<string>()
  if (url === null) return undefined
  // A card in an MCP host is given the picture itself.
  const isInline = url.startsWith('data:')
  // A replaced picture keeps its URL, and a page that has shown a URL once does not ask for it again.
  const src = isInline ? url : withQuery(url, { size, v: fileOfPicture(url)?.hash.slice(0, 8) })
  return src === missing ? undefined : { src, onError: () => setMissing(src) }
}
