import type { DocumentLinks } from '@stockpot/core'
import { messageOf, stemOf } from '@stockpot/core'
import { Link2 } from 'lucide-preact'
import type { VNode } from 'preact'
import { api } from '../../connection/api.ts'
import { fileAt, useChangesTo } from '../../connection/files.ts'
import { useAnswer } from '../../connection/useAnswer.ts'
import { hrefOf } from '../../shell/router.ts'

export function Backlinks({ id, path }: { id: number; path: string }): VNode {
  const others = useChangesTo((file) => file.id !== id && file.kind === 'document')
  const { value, error } = useAnswer(
    (signal) => api.get<DocumentLinks>(`/api/documents/${id}/links`, {}, signal),
    [id],
    [others, path],
  )
  const sources = value?.backlinks.flatMap((source) => fileAt(source) ?? []) ?? []
  const none = value ? 'Nothing links here yet.' : error ? 'Links to this file show once the server answers.' : ''
  return (
    <nav class="editor-backlinks" aria-label="Backlinks">
      <Link2 />
      <span title={error ? messageOf(error) : undefined}>{sources.length > 0 ? 'Linked from' : none}</span>
      {sources.map((source) => (
        <a key={source.id} class="clipped" href={hrefOf(source)} title={source.path}>
          {stemOf(source.path)}
        </a>
      ))}
    </nav>
  )
}
