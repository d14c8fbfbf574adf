import { Command, InvalidArgumentError } from 'commander'
import { refuseMissingStore } from '../local/missing-store.ts'
import { addTargetOptions, examples, type TargetOptions } from '../options.ts'
import { type RevertAllOptions, revertAll } from '../revert/all.ts'
import { parseSince } from '../revert/since.ts'
import { revertVersion, undoDecisions } from '../revert/single.ts'
import { type Target, withTarget } from '../target.ts'

export function revertCommand(): Command {
  return new Command('revert')
    .description('take back a decision, a version, or all that someone did, and keep what came after')
    .addHelpText('after', examples('stockpot revert accept ID', 'stockpot revert all Claude --since 2h'))
    .addCommand(decisionCommand('accept', 'revert', 'take back accepted suggestions or change sets'))
    .addCommand(
      decisionCommand('reject', 'reopen', 'make rejected or reverted suggestions or change sets pending again'),
    )
    .addCommand(versionCommand())
    .addCommand(allCommand())
}

function decisionCommand(decision: string, undo: 'revert' | 'reopen', description: string): Command {
  return addTargetOptions(new Command(decision))
    .description(description)
    .argument('<id...>', `as \`review list --status ${decision}ed\` shows them`)
    .addHelpText('after', examples(`stockpot revert ${decision} ID`))
    .action((ids: string[], options: TargetOptions) => run(options, (target) => undoDecisions(target, ids, undo)))
}

function versionCommand(): Command {
  return addTargetOptions(new Command('version'))
    .description('take back what one version of a document changed')
    .argument('<path>', "the document's path in the library")
    .argument('[revision]', 'leave it out to list the versions', parseRevision)
    .addHelpText(
      'after',
      examples('stockpot revert version mains/dal.cook', 'stockpot revert version mains/dal.cook 12'),
    )
    .action((path: string, revision: number | undefined, options: TargetOptions) =>
      run(options, (target) => revertVersion(target, path, revision).then(() => true)),
    )
}

function allCommand(): Command {
  const command = new Command('all')
    .description('take back all that an agent or a person changed, or had accepted; it shows its plan first')
    .argument('<who>', 'their name or id')
    .requiredOption('--since <time>', 'such as 30m, 2h, 7d or 2027-01-31T09:00', parseSince)
    .option('--yes', 'do it without showing the plan')
    .option('--json', 'print JSON')
  return addTargetOptions(command)
    .addHelpText('after', examples('stockpot revert all Claude --since 2h'))
    .action((who: string, options: TargetOptions & RevertAllOptions) =>
      run(options, (target) => revertAll(target, who, options)),
    )
}

/** `work` resolves to whether it did all that was asked. */
async function run(options: TargetOptions, work: (target: Target) => Promise<boolean>): Promise<void> {
  await refuseMissingStore(options)
  if (!(await withTarget(options, work))) process.exitCode = 1
}

function parseRevision(value: string): number {
  if (/^\d{1,15}$/.test(value)) return Number(value)
  throw new InvalidArgumentError('Give a number from the first column of `stockpot revert version PATH`.')
}
