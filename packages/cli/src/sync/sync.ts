import type { MissingFilesPolicy, Plan } from '@stockpot/sync'
import { dryRun, httpClient, Remote, syncLive, syncOnce } from '@stockpot/sync'
import { locationOf } from '../local/locations.ts'
import type { TargetOptions } from '../options.ts'
import { untilStopped } from '../stop.ts'
import { withTarget } from '../target.ts'
import { oneLine } from '../terminal/text.ts'
import type { FolderOptions } from './folder-options.ts'
import { TerminalReporter } from './terminal-reporter.ts'

export interface SyncFlags extends TargetOptions, FolderOptions {
  once?: true
  dryRun?: true
  missing?: MissingFilesPolicy
}

export async function sync(folder: string, flags: SyncFlags): Promise<void> {
  const stopping = new AbortController()
  const { signal } = stopping
  const live = !flags.once && !flags.dryRun
  if (live) void untilStopped().then(() => stopping.abort())
  const location = flags.url ? undefined : locationOf(flags)
  await withTarget(flags, async (target) => {
    const client = httpClient(
      live
        ? new Remote((route, init) => target.fetch(route, { ...init, signal: init.signal ?? signal }))
        : target.remote,
    )
    const reporter = new TerminalReporter(target.name)
    const options = {
      folder,
      client,
      reporter,
      missing: flags.missing,
      marks: flags.marks,
      poll: flags.poll,
      exclude: location && 'data' in location ? location.data : undefined,
    }
    try {
      if (flags.dryRun) console.log(describe(await dryRun(options)))
      else if (live) await syncLive({ ...options, signal })
      else await syncOnce(options)
    } finally {
      reporter.clear()
    }
    if (!live && reporter.failed) process.exitCode = 1
  })
}

function describe(plan: Plan): string {
  const lines = [
    ...plan.trash.map(({ name }) => `put in the library's trash: ${name}`),
    ...plan.withdraw.map(({ path }) => `put in the library's trash, and leave here: ${path}`),
    ...plan.move.map(({ path }) => `move in the library, to: ${path}`),
    ...[...plan.save, ...plan.add].map(({ file }) => `send: ${file.name}`),
    ...plan.reconcile.map(({ file }) => `compare, and merge if it differs: ${file.name}`),
    ...plan.discard.map(({ name }) => `put in .trash: ${name}`),
    ...plan.renumber.map(({ name }) => `give a number, as its name is taken: ${name}`),
    ...plan.follow.map(({ tracked, path }) => `rename: ${tracked.name} → ${path}`),
    ...plan.fetch.map(({ name }) => `fetch: ${name}`),
  ]
  return lines.length === 0 ? 'Nothing to do.' : lines.map((line) => `Would ${oneLine(line)}`).join('\n')
}
