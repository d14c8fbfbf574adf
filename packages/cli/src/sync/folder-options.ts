import { type Command, Option } from 'commander'

export interface FolderOptions {
  marks?: boolean
  poll?: boolean
}

const switches = [
  ['marks', 'STOCKPOT_MARKS', "write pending suggestions into the bodies of the folder's Markdown notes"],
  ['poll', 'STOCKPOT_POLL', 'look at the folder every few seconds in place of watching it, as a network share needs'],
] as const

/** The flags of a command that keeps a folder in sync. */
export function addFolderOptions(command: Command): Command {
  for (const [name, variable, help] of switches) command.addOption(new Option(`--${name}`, help).env(variable))
  return command.hook('preAction', () => {
    // Commander takes any value of a switch's variable for yes, even "false".
    for (const [name, variable] of switches) {
      if (command.getOptionValueSource(name) !== 'env') continue
      const value = process.env[variable] ?? ''
      if (/^(?:|0|false|no|off)$/i.test(value)) command.setOptionValue(name, false)
      else if (!/^(?:1|true|yes|on)$/i.test(value))
        command.error(`${variable} is ${JSON.stringify(value)}. Set it to 1 or 0.`)
    }
  })
}
