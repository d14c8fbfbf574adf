import './history.css'
import type { FileEntry, VersionInfo } from '@stockpot/core'
import { nameOf } from '@stockpot/core'
import {
  ArrowLeft,
  Check,
  FilePlus2,
  FileText,
  History,
  type LucideIcon,
  Pencil,
  RotateCcw,
  Undo2,
  X,
} from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { useFile } from '../connection/files.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { LinkButton } from '../design/Button.tsx'
import { More } from '../design/More.tsx'
import { useTitle } from '../design/Page.tsx'
import { Empty, Failed, Loading } from '../design/states.tsx'
import { capitalized, timeAgo } from '../design/wording.ts'
import { DocumentHead } from '../editor/DocumentHead.tsx'
import { Missing } from '../editor/Missing.tsx'
import { address, navigate } from '../shell/router.ts'
import { Version } from './Version.tsx'
import { describeVersion, timeOf } from './wording.ts'

const PAGE = 100

const icons: Record<VersionInfo['cause'], LucideIcon> = {
  created: FilePlus2,
  typed: Pencil,
  written: FileText,
  accepted: Check,
  rejected: X,
  restored: RotateCcw,
  reverted: Undo2,
}

function VersionList({ id, versions, chosen }: { id: number; versions: VersionInfo[]; chosen: number }): VNode {
  const [shown, setShown] = useState(chosen + PAGE)
  return (
    <nav class="history-list" aria-label="Versions">
      <ol>
        {versions.slice(0, shown).map((version, index) => {
          const Icon = icons[version.cause]
          const href = `/d/${id}/history?version=${version.revision}`
          const choose = (event: Event): void => {
            event.preventDefault()
            navigate(href, { replace: true })
          }
          return (
            <li key={version.revision}>
              <a href={href} aria-current={index === chosen || undefined} onClick={choose}>
                <Icon />
                <span>
                  <strong>{describeVersion(version)}</strong>
                  <time dateTime={version.at} title={timeOf(version)}>
                    {capitalized(timeAgo(version.at))}
                    {index === 0 && ' · newest'}
                  </time>
                </span>
              </a>
            </li>
          )
        })}
      </ol>
      {versions.length > shown && <More shown={shown} onMore={() => setShown(shown + PAGE)} />}
    </nav>
  )
}

function Versions({ file: { id, path } }: { file: FileEntry }): VNode {
  // Not asked again as people type: each listing makes a version of what has been typed since the last.
  const { value, error, reload } = useAnswer(
    (signal) => api.list<VersionInfo>(`/api/documents/${id}/versions`, 'versions', {}, signal),
    [id],
  )
  if (!value) return error ? <Failed error={error} retry={reload} /> : <Loading />
  const wanted = Number(address.value.searchParams.get('version'))
  const chosen = Math.max(
    0,
    value.findIndex(({ revision }) => revision === wanted),
  )
  const version = value[chosen]
  if (!version) {
    return (
      <Empty icon={History} title="No versions yet">
        They appear here as the document is edited.
      </Empty>
    )
  }
  const changed = (): void => {
    navigate(`/d/${id}/history`, { replace: true })
    reload()
  }
  return (
    <div class="history-body">
      <VersionList id={id} versions={value} chosen={chosen} />
      <Version
        id={id}
        path={path}
        version={version}
        earlier={value[chosen + 1]}
        newest={chosen === 0}
        onChanged={changed}
      />
    </div>
  )
}

export function HistoryPage({ id }: { id: number }): VNode {
  const file = useFile(id)
  useTitle(file && `History of ${nameOf(file.path)}`)
  if (file?.kind !== 'document') return <Missing />
  return (
    <div class="history">
      <DocumentHead file={file} subject="History of">
        <LinkButton icon={ArrowLeft} compact href={`/d/${id}`}>
          To the text
        </LinkButton>
      </DocumentHead>
      <Versions file={file} />
    </div>
  )
}
