import { Command } from 'commander'
import { addTargetOptions, examples, type TargetOptions } from '../options.ts'
import { withTarget } from '../target.ts'

export function importCommand(): Command {
  const command = new Command('import')
    .description(
      "add a folder's files, one file, a recipe's link, or another recipe app's export; nothing is overwritten",
    )
    .argument('<path...>', 'a folder, a file, a Paprika, Mealie or Tandoor export, a saved recipe page, or its link')
    .option('--into <folder>', 'the folder of the library to put them in')
  return addTargetOptions(command)
    .addHelpText(
      'after',
      examples(
        'stockpot import ~/Recipes',
        'stockpot import Dal.cook --into mains',
        'stockpot import https://example.com/dal --into mains',
        'stockpot import "My Recipes.paprikarecipes"',
      ),
    )
    .action(async (paths: string[], options: TargetOptions & { into?: string }) => {
      const { importPaths } = await import('../files/import.ts')
      const complete = await withTarget(options, (target) => importPaths(target, paths, options.into ?? ''))
      if (!complete) process.exitCode = 1
    })
}
