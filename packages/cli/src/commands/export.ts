import type { ExportView } from '@stockpot/core'
import { Command, Option } from 'commander'
import { refuseMissingStore } from '../local/missing-store.ts'
import { addTargetOptions, examples, parseFilled, type TargetOptions } from '../options.ts'
import { withTarget } from '../target.ts'

const VIEWS = `
Views:
  authored  without pending suggestions made in Stockpot, with marks that people typed or imported
  stored    with every mark, as editors show it
  base      as if every suggestion were rejected
  accepted  as if every suggestion were accepted`

export function exportCommand(): Command {
  const views: ExportView[] = ['authored', 'stored', 'base', 'accepted']
  const command = new Command('export')
    .description('write every document and attachment to a folder')
    .argument('<folder>', 'where to write; files of the same name are replaced', parseFilled)
    .addOption(new Option('--view <view>', 'what becomes of suggestions').choices(views).default('authored'))
  return addTargetOptions(command)
    .addHelpText('after', VIEWS)
    .addHelpText('after', examples('stockpot export ~/recipes-copy', 'stockpot export preview --view accepted'))
    .action(async (folder: string, options: TargetOptions & { view: ExportView }) => {
      await refuseMissingStore(options)
      const { exportLibrary } = await import('../files/export.ts')
      const complete = await withTarget({ ...options, onlyReads: true }, (target) =>
        exportLibrary(target, folder, options.view),
      )
      if (!complete) process.exitCode = 1
    })
}
