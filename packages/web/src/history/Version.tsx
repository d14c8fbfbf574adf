import type { DocumentText, VersionInfo } from '@stockpot/core'
import { RotateCcw } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button } from '../design/Button.tsx'
import { confirmThen } from '../design/Dialog.tsx'
import { Failed, Loading, Notice } from '../design/states.tsx'
import { toast } from '../design/toasts.tsx'
import { Changes } from './Changes.tsx'
import { describeVersion, timeOf } from './wording.ts'

const comparisons = { changed: 'What changed', restoring: 'Compared with now', whole: 'Whole text' }
type Comparison = keyof typeof comparisons

const SAME: Record<Comparison, string> = {
  changed: 'The text did not change in this version.',
  restoring: 'The text is the same now.',
  whole: 'The document was empty.',
}

interface VersionProps {
  id: number
  version: VersionInfo
  /** The one before it, if there is one. */
  earlier: VersionInfo | undefined
  newest: boolean
  onRestored(): void
}

function Compared({ id, version, earlier, comparison }: VersionProps & { comparison: Comparison }): VNode {
  const { value, error, reload } = useAnswer((signal) => {
    const textAt = async (path: string): Promise<string> =>
      (await api.get<DocumentText>(`/api/documents/${id}${path}`, {}, signal)).text
    const other =
      comparison === 'restoring' ? '?view=base' : comparison === 'changed' && earlier && `/versions/${earlier.revision}`
    return Promise.all([other ? textAt(other) : '', textAt(`/versions/${version.revision}`)])
  }, [])
  if (!value) return error ? <Failed error={error} retry={reload} /> : <Loading />
  const [before, after] = value
  if (before === after) return <Notice>{SAME[comparison]}</Notice>
  if (comparison === 'whole')
    return (
      <div class="history-text card">
        <div>{after}</div>
      </div>
    )
  return (
    <>
      {comparison === 'restoring' && (
        <p class="small soft">Restoring would remove what is struck and bring back what is underlined.</p>
      )}
      <Changes before={before} after={after} />
    </>
  )
}

export function Version(props: VersionProps): VNode {
  const { id, version, earlier, newest, onRestored } = props
  const [chosen, setChosen] = useState<Comparison>('changed')
  const applies = { changed: earlier !== undefined, restoring: !newest, whole: true }
  const offered = (Object.keys(comparisons) as Comparison[]).filter((name) => applies[name])
  const comparison = offered.includes(chosen) ? chosen : earlier ? 'changed' : 'whole'
  // For the newest version the only thing to restore is the one before, which takes the last change back.
  const target = newest ? earlier : version
  const restore = (to: VersionInfo): void =>
    confirmThen({
      title: newest ? 'Take this change back?' : 'Restore this version?',
      text: `The text goes back to how it was on ${timeOf(to)}. That is a new change, so the text as it is now stays in the history.`,
      action: 'Restore',
      onSubmit: async () => {
        await api.post(`/api/documents/${id}/versions/${to.revision}/restore`)
        toast('Version restored.')
        onRestored()
      },
    })
  return (
    <section class="history-version stack" aria-label="Version">
      <div class="history-version-head">
        <div>
          <h2>{describeVersion(version)}</h2>
          <time class="small soft" dateTime={version.at}>
            {timeOf(version)}
          </time>
        </div>
        {target && may('recipes:write') && (
          <Button look={newest ? 'plain' : 'primary'} icon={RotateCcw} onClick={() => restore(target)}>
            {newest ? 'Take this change back' : 'Restore this version'}
          </Button>
        )}
      </div>
      <div class="chips">
        {offered.map((name) => (
          <button
            key={name}
            type="button"
            class="chip"
            aria-pressed={name === comparison}
            onClick={() => setChosen(name)}
          >
            {comparisons[name]}
          </button>
        ))}
      </div>
      <Compared key={`${version.revision} ${comparison}`} {...props} comparison={comparison} />
    </section>
  )
}
