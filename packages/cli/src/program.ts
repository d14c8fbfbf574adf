import { Command } from 'commander'
import { version } from '../../../package.json'
import { backupCommand } from './commands/backup.ts'
import { doctorCommand } from './commands/doctor.ts'
import { exportCommand } from './commands/export.ts'
import { importCommand } from './commands/import.ts'
import { listenCommand } from './commands/listen.ts'
import { mcpCommand } from './commands/mcp.ts'
import { restoreCommand } from './commands/restore.ts'
import { revertCommand } from './commands/revert.ts'
import { reviewCommand } from './commands/review.ts'
import { serveCommand } from './commands/serve.ts'
import { signInCommand } from './commands/sign-in.ts'
import { syncCommand } from './commands/sync.ts'
import { tokenCommand } from './commands/token.ts'
import { trashCommand } from './commands/trash.ts'
import { examples } from './options.ts'

export function createProgram(): Command {
  const program = new Command('stockpot')
    .description('People and AI agents on the same recipes and notes, live.')
    .version(version)
    .addHelpText('after', examples('stockpot serve ~/Recipes', 'stockpot review', 'stockpot help token'))
  const commands = [
    serveCommand(),
    syncCommand(),
    importCommand(),
    exportCommand(),
    reviewCommand(),
    revertCommand(),
    trashCommand(),
    tokenCommand(),
    signInCommand(),
    mcpCommand(),
    listenCommand(),
    backupCommand(),
    restoreCommand(),
    doctorCommand(),
  ]
  for (const command of commands) program.addCommand(command)
  throwOnBadUsage(program)
  return program
}

function throwOnBadUsage(command: Command, path = command.name()): void {
  command.exitOverride().showHelpAfterError(`Run \`${path} --help\` to see how it is used.`)
  for (const inner of command.commands) throwOnBadUsage(inner, `${path} ${inner.name()}`)
}
