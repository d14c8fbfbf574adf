import { randomBytes } from 'node:crypto'
import { createReadStream, existsSync, statSync } from 'node:fs'
import { rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { count, messageOf, StockpotError } from '@stockpot/core'
import { BackupReader, verifyBackup } from '@stockpot/store'
import { flushFolder } from '@stockpot/sync'
import { Command } from 'commander'
import { refuseMissingStore } from '../local/missing-store.ts'
import { addTargetOptions, examples, parseFilled, type TargetOptions } from '../options.ts'
import { untilStopped } from '../stop.ts'
import { type Target, withTarget } from '../target.ts'

export function backupCommand(): Command {
  return addTargetOptions(new Command('backup'))
    .description('copy the whole library into one file, even while it is in use')
    .argument('<file>', 'the file to write; an earlier backup there is replaced', parseFilled)
    .addHelpText('after', examples('stockpot backup ~/recipes.backup'))
    .action(async (given: string, options: TargetOptions) => {
      const file = resolve(given)
      await refuseMissingStore(options)
      await refuseOtherFile(file)
      const files = await withTarget({ ...options, onlyReads: true }, (target) => download(target, file))
      console.log(`Backed up ${count(files, 'file')} to ${file} (${count(statSync(file).size, 'byte')}).`)
    })
}

async function refuseOtherFile(file: string): Promise<void> {
  if (!existsSync(dirname(file)))
    throw new StockpotError('not_found', `There is no folder ${dirname(file)}. Make it first.`)
  const stats = statSync(file, { throwIfNoEntry: false })
  if (!stats || (stats.isFile() && (stats.size === 0 || (await isBackup(file))))) return
  throw new StockpotError('conflict', `${file} exists and is not a backup, so it was left alone. Choose another name.`)
}

function isBackup(file: string): Promise<boolean> {
  const reader = new BackupReader(createReadStream(file), file)
  const known = reader.heading().then(
    () => true,
    () => false,
  )
  return known.finally(() => reader.close())
}

/** The file takes its name only once it is on the disk and has been read back whole. */
async function download(target: Target, file: string): Promise<number> {
  const stop = new AbortController()
  void untilStopped().then(() => stop.abort())
  const response = await target.remote.open('GET', '/api/backup', { signal: stop.signal })
  const partial = join(dirname(file), `.stockpot-${randomBytes(6).toString('hex')}.partial`)
  try {
    await writeFile(partial, response.body ?? '', { flag: 'wx', mode: 0o600, flush: true }).catch((cause) => {
      const message = `The backup broke off (${messageOf(cause)}), and ${file} was not written. Mend that, and try again.`
      throw new StockpotError('unavailable', message)
    })
    const files = await verifyBackup(createReadStream(partial), `What ${target.name} sent`)
    await rename(partial, file)
    await flushFolder(dirname(file))
    return files
  } finally {
    await rm(partial, { force: true })
  }
}
