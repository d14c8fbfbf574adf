import { Command, Option } from 'commander'
import { addTargetOptions, examples, parseFilled } from '../options.ts'
import { addFolderOptions } from '../sync/folder-options.ts'
import type { SyncFlags } from '../sync/sync.ts'

export function syncCommand(): Command {
  const command = new Command('sync')
    .description('keep a folder in sync with a server')
    .argument('<folder>', 'a folder of recipes or notes, such as an Obsidian vault', parseFilled)
    .option('--once', 'sync what has changed, then exit')
    .option('--dry-run', 'say what would be done, and change nothing')
    .addOption(
      new Option('--missing <action>', 'after a stop because most files were gone: what to do about them').choices([
        'fetch',
        'trash',
      ]),
    )
    .addHelpText(
      'after',
      examples(
        'stockpot sync ~/Recipes --url https://recipes.example.com --token TOKEN',
        'stockpot sync ~/Recipes --once',
      ),
    )
  return addTargetOptions(addFolderOptions(command)).action(async (folder: string, flags: SyncFlags) => {
    const { sync } = await import('../sync/sync.ts')
    await sync(folder, flags)
  })
}
