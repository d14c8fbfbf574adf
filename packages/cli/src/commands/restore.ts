import { createReadStream, statSync } from 'node:fs'
import { count, StockpotError } from '@stockpot/core'
import { Command } from 'commander'
import { claimStore } from '../local/claim.ts'
import { describeLocation, locationOf } from '../local/locations.ts'
import { addStoreOptions, examples, parseFilled, publicUrlOption, type StoreOptions } from '../options.ts'
import { usualUrl } from './sign-in.ts'

export function restoreCommand(): Command {
  const usage = examples(
    'stockpot restore recipes.backup --data /srv/stockpot',
    'stockpot restore move.backup --keep-credentials --database-url postgres://stockpot@db.example.com/stockpot',
  )
  return addStoreOptions(new Command('restore'))
    .description('fill an empty store, of either kind, from a backup')
    .argument('<file>', 'a file that `stockpot backup` wrote', parseFilled)
    .option('--keep-credentials', 'keep every token, app and sign-in, to move a store rather than to go back')
    .addOption(publicUrlOption())
    .addHelpText('after', usage)
    .action(async (file: string, options: StoreOptions & { keepCredentials?: boolean; publicUrl?: string }) => {
      if (statSync(file, { throwIfNoEntry: false })?.isDirectory() !== false) {
        throw new StockpotError('not_found', `There is no file ${file}. Give one that \`stockpot backup\` wrote.`)
      }
      const { restore } = await import('@stockpot/library')
      const location = locationOf(options)
      const { files, link } = await claimStore(location, () => restore(location, createReadStream(file), file, options))
      console.log(`Restored ${count(files, 'file')} into ${describeLocation(location)}.`)
      if (!link) return
      console.log('Every token, connected app and sign-in in the backup has ended. Make new ones in Settings.')
      console.log('Start Stockpot, then open this link to sign in as the owner. It works once:')
      console.log(`  ${options.publicUrl ?? usualUrl()}/sign-in#${link}`)
    })
}
