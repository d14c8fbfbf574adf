import { type Signal, signal } from '@preact/signals'
import type { ImportReport as Imported } from '@stockpot/cooklang'
import { folderOf, hasPrivateName, isRefusal, joinPath, messageOf, nameOf } from '@stockpot/core'
import type { VNode } from 'preact'
import { api, withQuery } from '../connection/api.ts'
import { plainMessage } from '../connection/plain-message.ts'
import { Button } from '../design/Button.tsx'
import { Dialog, openDialog } from '../design/Dialog.tsx'
import { Notice } from '../design/states.tsx'
import { count } from '../design/wording.ts'
import { choose, isRulesFile, type Picked } from './picked.ts'

interface ImportReport extends Imported {
  ignored: string[]
}

interface Progress {
  sent: number
  finished: boolean
}

const MOST_NAMED = 20
const PRIVATE = 'It is named like a private key or a password store, so it was not sent. Rename it if it is neither.'

function Named({ lines }: { lines: string[] }): VNode {
  return (
    <ul>
      {lines.slice(0, MOST_NAMED).map((line, index) => (
        <li key={index}>{line}</li>
      ))}
      {lines.length > MOST_NAMED && <li>and {lines.length - MOST_NAMED} more</li>}
    </ul>
  )
}

function Report({ files, problems, ignored, unsent }: ImportReport & { unsent: number }): VNode {
  const { created = [], unchanged = [], kept = [] } = Object.groupBy(files, ({ outcome }) => outcome)
  const linesOf = (some: typeof problems): string[] =>
    some.map(({ name, message }) => `${name}: ${plainMessage(message)}`)
  const failures = linesOf(problems.filter(({ warning }) => !warning))
  const warnings = [
    ...files.flatMap(({ path, warning }) => (warning ? `${path}: ${warning}` : [])),
    ...linesOf(problems.filter(({ warning }) => warning)),
  ]
  return (
    <div class="stack" role="status">
      <p>
        Added {count(created.length, 'file')}.{' '}
        {unchanged.length > 0 && `${count(unchanged.length, 'was', 'were')} already here.`}
      </p>
      {kept.length > 0 && (
        <Notice>
          The library has something else under these names, and kept it. Rename yours to bring them in too.
          <Named lines={kept.map(({ path }) => path)} />
        </Notice>
      )}
      {ignored.length > 0 && (
        <Notice>
          Left out {count(ignored.length, 'file')} that the folder's .gitignore or .stockpotignore names. To bring one
          in, import it by itself.
          <Named lines={ignored} />
        </Notice>
      )}
      {warnings.length > 0 && (
        <Notice>
          <Named lines={warnings} />
        </Notice>
      )}
      {failures.length > 0 && (
        <Notice failure>
          Not everything could be imported.
          <Named lines={failures} />
        </Notice>
      )}
      {unsent > 0 && (
        <Notice>
          {count(unsent, 'file was', 'files were')} not sent. Import again to go on: nothing is added twice.
        </Notice>
      )}
    </div>
  )
}

interface ImportDialogProps {
  total: number
  progress: Signal<Progress>
  imported: ImportReport
  stop(): void
  onClose(): void
}

function ImportDialog({ total, progress, imported, stop, onClose }: ImportDialogProps): VNode {
  const { sent, finished } = progress.value
  return (
    <Dialog title={finished ? 'Import finished' : `Importing ${count(total, 'file')}…`} onClose={onClose}>
      <div class="stack">
        {finished ? (
          <Report {...imported} unsent={total - sent} />
        ) : (
          <progress aria-label="Files sent" max={total} value={sent || undefined} />
        )}
        <div class="row dialog-actions">
          <Button look={finished ? 'primary' : 'plain'} onClick={finished ? onClose : stop}>
            {finished ? 'Done' : 'Stop'}
          </Button>
        </div>
      </div>
    </Dialog>
  )
}

/** Nothing is sent from a folder whose rules cannot be followed. */
async function withoutIgnored(all: Picked[], report: ImportReport): Promise<Picked[]> {
  if (!all.some(({ path }) => path.includes('/'))) return all.filter(({ path }) => !isRulesFile(path))
  try {
    const { wanted, ignored } = await (await import('./ignored.ts')).applyIgnoreRules(all)
    report.ignored = ignored
    return wanted
  } catch (error) {
    report.problems.push({ name: 'Nothing was sent', message: messageOf(error) })
    return []
  }
}

/** Sends the files one by one. Closing the dialog lets it go on, and the report opens when it is over. */
export async function importFiles(all: Picked[], folder: string): Promise<void> {
  const progress = signal<Progress>({ sent: 0, finished: false })
  const imported: ImportReport = { files: [], problems: [], ignored: [] }
  const picked = await withoutIgnored(all, imported)
  let stopped = false
  const stop = (): void => {
    stopped = true
  }
  const show = (): void =>
    openDialog((close) => <ImportDialog total={picked.length} onClose={close} {...{ progress, imported, stop }} />)
  show()
  let sent = 0
  for (const { path, read } of picked) {
    if (stopped) break
    const query = { name: nameOf(path), folder: folderOf(joinPath(folder, path)) }
    try {
      if (hasPrivateName(path)) throw new Error(PRIVATE)
      const { files, problems } = await api.post<Imported>(withQuery('/api/import', query), await read())
      for (const file of files) imported.files.push(file)
      for (const problem of problems) imported.problems.push(problem)
    } catch (error) {
      imported.problems.push({ name: path, message: messageOf(error) })
      if (isRefusal(error, 'unavailable') || isRefusal(error, 'unauthorized')) stop()
    }
    progress.value = { sent: ++sent, finished: false }
  }
  progress.value = { sent, finished: true }
  if (!document.querySelector('dialog[open]')) show()
}

export async function chooseAndImport(what: 'files' | 'folder', folder: string): Promise<void> {
  const picked = await choose({ multiple: true, webkitdirectory: what === 'folder' })
  if (picked.length > 0) await importFiles(picked, folder)
}
