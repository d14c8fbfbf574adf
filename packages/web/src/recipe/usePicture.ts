import { useState } from 'preact/hooks'
import { withQuery } from '../connection/api.ts'
import { fileAt } from '../connection/files.ts'

/** What an `<img>` needs to show a recipe's picture. Undefined if there is none, or it could not be loaded. */
export function usePicture(url: string | null, size?: 'small'): { src: string; onError(): void } | undefined {
  const [missing, setMissing] = useState<string>()
  if (url === null) return undefined
  // A replaced picture keeps its URL, and a page that has shown a URL once does not ask for it again.
  const file = fileAt(decodeURIComponent(url.replace('/api/files/', '')))
  const src = withQuery(url, { size, v: file?.hash.slice(0, 8) })
  return src === missing ? undefined : { src, onError: () => setMissing(src) }
}
