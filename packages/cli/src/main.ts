import { isRefusal } from '@stockpot/core'
import { CommanderError } from 'commander'
import { createProgram } from './program.ts'
import { plain } from './terminal/text.ts'

/** Says what went wrong, and gives the exit code: 1 for a failure, 2 for bad usage. */
function report(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2
  const fromSystem = error instanceof Error && 'syscall' in error
  console.error(isRefusal(error) || fromSystem ? `stockpot: ${plain(error.message)}` : error)
  return 1
}

// A reader that has had enough, as `head` does, is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error
  })
}

// Compose files and MCP clients pass a variable that was left blank as an empty one.
for (const [name, value] of Object.entries(process.env)) {
  if (name.startsWith('STOCKPOT_') && value === '') delete process.env[name]
}

try {
  await createProgram().parseAsync()
} catch (error) {
  process.exitCode = report(error)
}
