import { Command } from 'commander'
import { listen } from '../listen/listen.ts'
import { addTargetOptions, examples, type TargetOptions } from '../options.ts'

export function listenCommand(): Command {
  const command = new Command('listen')
    .description('run a command for each mention of an agent, or reply to it')
    .usage('[options] -- <command...>')
    .argument('<command...>', 'a program and its arguments; it gets the event as JSON on its input, and no shell')
    .addHelpText(
      'after',
      examples('stockpot listen --token TOKEN -- claude -p "Answer this Stockpot event with your Stockpot tools"'),
    )
  return addTargetOptions(command).action((words: string[], options: TargetOptions) => listen(words, options))
}
