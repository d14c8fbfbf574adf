import type { DocumentText, VersionInfo } from '@stockpot/core'
import { RotateCcw, Undo2 } from 'lucide-preact'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { api } from '../connection/api.ts'
import { may } from '../connection/session.ts'
import { useAnswer } from '../connection/useAnswer.ts'
import { Button } from '../design/Button.tsx'
import { confirmThen } from '../design/Dialog.tsx'
import { Failed, Loading, Notice } from '../design/states.tsx'
import { toast } from '../design/toasts.tsx'
import { WholeNote } from '../markdown/WholeNote.tsx'
import { isNoteAt } from '../notes/notes.ts'
import { navigate } from '../shell/router.ts'
import { Changes } from './Changes.tsx'
import { describeVersion, timeOf } from './wording.ts'

const comparisons = { changed: 'What changed', restoring: 'Compared with now', preview: 'Preview', whole: 'Whole text' }
type Comparison = keyof typeof comparisons

const SAME: Record<Comparison, string> = {
  changed: 'The text did not change in this version.',
  restoring: 'The text is the same now.',
  preview: 'The note was empty.',
  whole: 'The document was empty.',
}

interface VersionProps {
  id: number
  path: string
  version: VersionInfo
  /** The one before it, if there is one. */
  earlier: VersionInfo | undefined
  newest: boolean
  onChanged(): void
}

function Compared({ id, path, version, earlier, comparison }: VersionProps & { comparison: Comparison }): VNode {
  const { value, error, reload } = useAnswer((signal) => {
    const textAt = async (route: string): Promise<string> =>
      (await api.get<DocumentText>(`/api/documents/${id}${route}`, {}, signal)).text
    const other =
      comparison === 'restoring' ? '?view=base' : comparison === 'changed' && earlier && `/versions/${earlier.revision}`
    return Promise.all([other ? textAt(other) : '', textAt(`/versions/${version.revision}`)])
  }, [])
  if (!value) return error ? <Failed error={error} retry={reload} /> : <Loading />
  const [before, after] = value
  if (before === after) return <Notice>{SAME[comparison]}</Notice>
  if (comparison === 'preview')
    return (
      <div class="history-text card">
        <WholeNote text={after} path={path} />
      </div>
    )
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

/** A version is dated just after its change, so the time starts a second earlier. */
function takeBackPage(name: string, { at }: VersionInfo): string {
  return `/take-back?${new URLSearchParams({ name, since: new Date(Date.parse(at) - 1000).toISOString() })}`
}

export function Version(props: VersionProps): VNode {
  const { id, path, version, earlier, newest, onChanged } = props
  const [chosen, setChosen] = useState<Comparison>('changed')
  const applies = { changed: earlier !== undefined, restoring: !newest, preview: isNoteAt(path), whole: true }
  const offered = (Object.keys(comparisons) as Comparison[]).filter((name) => applies[name])
  const comparison = offered.includes(chosen) ? chosen : earlier ? 'changed' : applies.preview ? 'preview' : 'whole'
  const route = `/api/documents/${id}/versions/${version.revision}`
  const restore = (): void =>
    confirmThen({
      title: 'Restore this version?',
      text: `The whole text goes back to how it was on ${timeOf(version)}, without what was written since. That is a new change, so the text as it is now stays in the history.`,
      action: 'Restore',
      onSubmit: async () => {
        await api.post(`${route}/restore`)
        toast('Version restored.')
        onChanged()
      },
    })
  const takeBack = (): void =>
    confirmThen({
      title: 'Take this change back?',
      text: 'Only what this version changed is undone, and all that was written since is kept. If it made the file, the file goes to the trash.',
      action: 'Take back',
      onSubmit: async () => {
        const { trashed } = await api.post<{ trashed?: true }>(`${route}/revert`)
        toast(trashed ? 'Taken back. The file is in the trash.' : 'Taken back. Later changes are kept.')
        if (trashed) navigate('/trash')
        else onChanged()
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
        {may('recipes:write') && (
          <div class="row">
            {earlier && (
              <Button icon={Undo2} onClick={takeBack}>
                Take this change back
              </Button>
            )}
            {!newest && (
              <Button icon={RotateCcw} onClick={restore}>
                Restore this version
              </Button>
            )}
          </div>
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
      {may('recipes:write') &&
        version.authors.map(({ name }) => (
          <a key={name} class="small" href={takeBackPage(name, version)}>
            Undo all that {name} did since then, in every document…
          </a>
        ))}
    </section>
  )
}
