import type { Decision } from '@stockpot/core'
import { Command, Option } from 'commander'
import { addTargetOptions, examples, type TargetOptions } from '../options.ts'
import { decideAll, type ListOptions, listSuggestions, listThreads } from '../review/by-id.ts'
import { ReviewClient } from '../review/client.ts'
import { stepThrough } from '../review/step.ts'
import { withTarget } from '../target.ts'

export function reviewCommand(): Command {
  // Its flags are read wherever they stand, also after a subcommand.
  const review = addTargetOptions(new Command('review').option('--json', 'list as JSON'))
  const withClient = <T>(work: (client: ReviewClient) => Promise<T>): Promise<T> =>
    withTarget(review.opts<TargetOptions>(), (target) => work(new ReviewClient(target)))

  review
    .description('step through pending suggestions and open threads, or list, decide and answer them by id')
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
        .choices(['pending', 'accepted', 'rejected', 'withdrawn', 'reverted'])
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
  addThreadCommands(review, withClient)
  return review.allowExcessArguments()
}

function addThreadCommands(
  review: Command,
  withClient: (work: (client: ReviewClient) => Promise<void>) => Promise<void>,
): void {
  review
    .command('threads')
    .description('show threads with their comments')
    .option('--path <path>', 'only those in one document')
    .addOption(new Option('--status <status>', 'which ones').choices(['open', 'resolved', 'all']).default('open'))
    .addHelpText('after', examples('stockpot review threads --path mains/dal.cook'))
    .action((_options, list: Command) => withClient((client) => listThreads(client, list.optsWithGlobals())))

  review
    .command('comment')
    .description('reply in a thread, or comment on a suggestion or a document')
    .argument('<on>', "a thread's or a suggestion's id, or a document's path")
    .argument('<text>', 'the comment; @Name mentions someone')
    .option('--quote <passage>', 'with a path: the passage that it is about')
    .addHelpText('after', examples('stockpot review comment mains/dal.cook --quote "2 tsp" "@assistant less salt"'))
    .action((on: string, text: string, { quote }: { quote?: string }) =>
      withClient(async ({ threads }) => threads.comment(await threads.targetOf(on, quote), text)),
    )

  for (const action of ['resolve', 'reopen'] as const) {
    review
      .command(action)
      .description(`${action} threads`)
      .argument('<id...>', 'as `review threads` shows them')
      .addHelpText('after', examples(`stockpot review ${action} ID`))
      .action((ids: string[]) =>
        withClient(async ({ threads }) => {
          for (const id of ids) await threads.set(id, action)
        }),
      )
  }
}
