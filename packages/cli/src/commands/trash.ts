import type { FileEntry, TrashEntry } from '@stockpot/core'
import { count, StockpotError } from '@stockpot/core'
import { Command, InvalidArgumentError } from 'commander'
import { refuseMissingStore } from '../local/missing-store.ts'
import { addTargetOptions, examples, parseFilled, type TargetOptions } from '../options.ts'
import { type Target, withTarget } from '../target.ts'
import { oneLine, printJson, table } from '../terminal/text.ts'

export function trashCommand(): Command {
  return new Command('trash')
    .description('list deleted files, bring them back, or delete them for good')
    .addHelpText('after', examples('stockpot trash list', 'stockpot trash restore 12', 'stockpot trash purge --all'))
    .addCommand(listCommand())
    .addCommand(restoreCommand())
    .addCommand(purgeCommand())
}

function listCommand(): Command {
  return addTargetOptions(new Command('list').option('--json', 'print JSON'))
    .description('list the files in the trash, the latest first')
    .addHelpText('after', examples('stockpot trash list --json'))
    .action((options: TargetOptions & { json?: boolean }) =>
      withStore(options, async (target) => {
        const entries = await listTrash(target)
        if (options.json) return printJson({ entries })
        if (entries.length === 0) return console.log('The trash is empty.')
        const rows = entries.map(({ id, path, deleted_at, deleted_by }) => {
          return [`${id}`, path, deleted_at.slice(0, 10), deleted_by]
        })
        console.log(table([['ID', 'PATH', 'DELETED', 'BY'], ...rows]))
      }),
    )
}

function restoreCommand(): Command {
  const command = new Command('restore')
    .description('bring a file back, with its history and suggestions')
    .argument('<id>', "the file's id, from `stockpot trash list`", parseId)
    .option('--path <path>', 'where to put it, in place of where it was', parseFilled)
  return addTargetOptions(command)
    .addHelpText('after', examples('stockpot trash restore 12', 'stockpot trash restore 12 --path mains/old-dal.cook'))
    .action((id: number, options: TargetOptions & { path?: string }) =>
      withStore(options, async (target) => {
        const file = await target.call<FileEntry>('POST', `/api/trash/${id}/restore`, { path: options.path })
        console.log(oneLine(`Restored ${file.path}.`))
      }),
    )
}

function purgeCommand(): Command {
  const command = new Command('purge')
    .description('delete files in the trash for good, with their history and suggestions')
    .argument('[id...]', "the files' ids, from `stockpot trash list`", (id, earlier: number[] = []) => [
      ...earlier,
      parseId(id),
    ])
    .option('--all', 'everything in the trash')
  return addTargetOptions(command)
    .addHelpText('after', examples('stockpot trash purge 12 13', 'stockpot trash purge --all'))
    .action((ids: number[], options: TargetOptions & { all?: boolean }) => {
      if (ids.length > 0 === Boolean(options.all)) command.error('error: give either ids or --all')
      return withStore(options, (target) => (options.all ? purgeAll(target) : purge(target, new Set(ids))))
    })
}

async function purgeAll(target: Target): Promise<void> {
  const { purged } = await target.call<{ purged: number }>('DELETE', '/api/trash')
  console.log(`Deleted ${count(purged, 'file')} for good.`)
}

/** A mistyped id casts doubt on the others, so then nothing is deleted. */
async function purge(target: Target, ids: ReadonlySet<number>): Promise<void> {
  const paths = new Map((await listTrash(target)).map(({ id, path }) => [id, path]))
  const unknown = [...ids].filter((id) => !paths.has(id))
  if (unknown.length > 0) {
    const cause = `No file in the trash has the id ${unknown.join(' or ')}, so nothing was deleted`
    throw new StockpotError('not_found', `${cause}. See \`stockpot trash list\`.`)
  }
  for (const id of ids) {
    await target.call('DELETE', `/api/trash/${id}`)
    console.log(oneLine(`Deleted ${paths.get(id)} for good.`))
  }
}

async function withStore(options: TargetOptions, work: (target: Target) => Promise<void>): Promise<void> {
  await refuseMissingStore(options)
  await withTarget(options, work)
}

function listTrash(target: Target): Promise<TrashEntry[]> {
  return target.list('/api/trash', 'entries')
}

function parseId(value: string): number {
  if (/^\d{1,15}$/.test(value)) return Number(value)
  throw new InvalidArgumentError('Give a number from the first column of `stockpot trash list`.')
}
