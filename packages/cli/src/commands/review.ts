import type { Decision } from '@stockpot/core'
import { Command, Option } from 'commander'
import { addTargetOptions, examples, type TargetOptions } from '../options.ts'
import { decideAll, type ListOptions, listSuggestions } from '../review/by-id.ts'
import { ReviewClient } from '../review/client.ts'
import { stepThrough } from '../review/step.ts'
import { withTarget } from '../target.ts'

export function reviewCommand(): Command {
  // Its flags are read wherever they stand, also after a subcommand.
  const review = addTargetOptions(new Command('review').option('--json', 'list as JSON'))
  const withClient = <T>(work: (client: ReviewClient) => Promise<T>): Promise<T> =>
    withTarget(review.opts<TargetOptions>(), (target) => work(new ReviewClient(target)))

  review
    .description('step through pending suggestions, or list, accept and reject them by id')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', examples('stockpot review', 'stockpot review list', 'stockpot review accept ID'))
    .action(({ json }: ListOptions) => {
      // Commander looks for a mistyped subcommand only where a command has no action of its own.
      if (review.args.length > 0) (review as Command & { unknownCommand(): never }).unknownCommand()
      return withClient((client) => (json ? listSuggestions(client, { json }) : stepThrough(client)))
    })

  review
    .command('list')
    .description('show suggestions, each as a difference in its context')
    .option('--path <path>', 'only those in one document')
    .addOption(
      new Option('--status <status>', 'which ones')
        .choices(['pending', 'accepted', 'rejected', 'withdrawn'])
        .default('pending'),
    )
    .addHelpText('after', examples('stockpot review list', 'stockpot review list --status rejected --json'))
    .action((_options, list: Command) => withClient((client) => listSuggestions(client, list.optsWithGlobals())))

  for (const decision of ['accept', 'reject'] satisfies Decision[]) {
    review
      .command(decision)
      .description(`${decision} suggestions or whole change sets`)
      .argument('<id...>', 'as `review list` shows them')
      .option('--reason <text>', 'why, for the author to read')
      .addHelpText(
        'after',
        examples(`stockpot review ${decision} ID${decision === 'reject' ? ' --reason "Too salty"' : ''}`),
      )
      .action(async (ids: string[], { reason }: { reason?: string }) => {
        if (!(await withClient((client) => decideAll(client, ids, decision, reason)))) process.exitCode = 1
      })
  }
  return review.allowExcessArguments()
}
