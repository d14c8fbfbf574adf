import type { Logger } from '@stockpot/core'
import { destination, pino, stdTimeFunctions } from 'pino'

interface Output {
  write(line: string): unknown
  isTTY?: boolean
}

/** Our own secrets, a token in a URL or a header, and a password in a URL. Every line is JSON when this runs. */
const secrets = /\bsp_[\w-]{32}|(?<=[?&]token=|Bearer )[^\s"&\\]+|(?<=:\/\/[^\s"/:@]{0,200}:)[^\s"/@]{1,200}(?=@)/g
const secretFields = ['token', 'secret', 'password', 'authorization', 'cookie']

/** Writes at once, so that a crash loses no line: JSON lines, or readable ones on a terminal. */
export function createLogger(output: Output = standardError()): Logger {
  return pino(
    {
      base: null,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      redact: { paths: secretFields.flatMap((field) => [field, `*.${field}`]), censor: '[hidden]' },
    },
    {
      write(line) {
        const safe = line.replace(secrets, '[hidden]')
        output.write(output.isTTY ? readable(safe) : safe)
      },
    },
  )
}

function standardError(): Output {
  // A log that cannot be written, as on a full disk, must not stop the server.
  const stream = destination({ dest: 2, sync: true, maxLength: 1024 * 1024 }).on('error', () => {})
  return { write: (line) => stream.write(line), isTTY: process.stderr.isTTY }
}

function readable(line: string): string {
  const { time, level, msg, err, ...fields } = JSON.parse(line)
  const facts = Object.entries(fields).map(([name, value]) => `${name}=${JSON.stringify(value)}`)
  const head = [new Date(time).toTimeString().slice(0, 8), level.padEnd(5), msg, ...facts].join(' ')
  const cause = err === undefined ? '' : `${level === 'error' ? err?.stack : err?.message}\n`
  // Paths and names come from users, and must not steer the terminal.
  return `${head}\n${cause}`.replace(/[^\P{Cc}\n]/gu, '\uFFFD')
}
