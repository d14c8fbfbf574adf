import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as delay } from 'node:timers/promises'
import type { EventInfo, EventPage, Principal } from '@stockpot/core'
import { isAgent, isRefusal, messageOf, quote, StockpotError } from '@stockpot/core'
import type { TargetOptions } from '../options.ts'
import { untilStopped } from '../stop.ts'
import { type Target, withTarget } from '../target.ts'
import { oneLine } from '../terminal/text.ts'

/** Shorter than the idle timeouts of common proxies. */
const WAIT_S = 25
const RETRY_MS = { first: 500, longest: 15_000 }
const LAST_WORD_MS = 2000

const NEEDS_TOKEN =
  'listen needs a token of its own, since it acknowledges the events of whoever it acts as. Make one with `stockpot token create NAME --scope recipes:suggest`, and give it with --token.'

/** An event is acknowledged only once its command has ended, so one that a stop or a crash cuts short is run again. */
export async function listen(command: string[], options: TargetOptions): Promise<void> {
  if (!options.token) throw new StockpotError('invalid', NEEDS_TOKEN)
  const stop = new AbortController()
  void untilStopped().then(() => stop.abort())
  // The command can then answer as the same agent.
  const env = { ...process.env, STOCKPOT_TOKEN: options.token, ...(options.url && { STOCKPOT_URL: options.url }) }
  await withTarget(options, async (target) => {
    const { principal } = await target.call<{ principal: Principal }>('GET', '/api/session')
    if (!isAgent(principal)) throw new StockpotError('invalid', NEEDS_TOKEN)
    report(`Listening for mentions of @${principal.name}, and replies, in ${target.name}.`)
    let cursor: string | undefined
    while (!stop.signal.aborted) {
      const page = await nextPage(target, cursor, stop.signal)
      const [event] = page?.events ?? []
      const isWanted = event?.type === 'mention' || event?.type === 'reply'
      if (!page || (isWanted && !(await runFor(event, command, env, stop.signal)))) break
      cursor = page.cursor
    }
    const signal = AbortSignal.timeout(LAST_WORD_MS)
    if (cursor) await target.remote.open('POST', '/api/events/read', { body: { cursor }, signal }).catch(() => {})
  })
}

/** One event at most, so that each is acknowledged by itself. It outlasts a restart. Undefined once stopped. */
async function nextPage(
  target: Target,
  after: string | undefined,
  signal: AbortSignal,
): Promise<EventPage | undefined> {
  let cursor = after
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      return await target.remote.json('GET', '/api/events', { query: { cursor, limit: 1, wait: WAIT_S }, signal })
    } catch (error) {
      if (signal.aborted) break
      // A restored library does not know the cursor.
      if (isRefusal(error, 'invalid') && error.details?.cursor && cursor) cursor = undefined
      else if (!isRefusal(error, 'unavailable') && !isRefusal(error, 'rate_limited')) throw error
      else if (failures === 0) report(`${error.message} Trying again until it answers.`)
      await delay(Math.min(RETRY_MS.first * 2 ** failures, RETRY_MS.longest), undefined, { signal }).catch(() => {})
    }
  }
  return undefined
}

/** Resolves to whether the event is dealt with. A command that fails is not run again: it may have done half its work. */
async function runFor(
  event: EventInfo,
  command: string[],
  env: NodeJS.ProcessEnv,
  stop: AbortSignal,
): Promise<boolean> {
  const [program = '', ...args] = command
  report(`A ${event.type} by ${event.author} in ${event.path}.`)
  const child = spawn(program, args, { env, stdio: ['pipe', 'inherit', 'inherit'] })
  // A command need not read its input.
  child.stdin.on('error', () => {}).end(`${JSON.stringify(event)}\n`)
  const end = (): boolean => child.kill()
  stop.addEventListener('abort', end)
  const [code, signal] = await once(child, 'close').catch((error) => {
    const way = 'Give a program and its arguments as separate words: there is no shell. The event is kept'
    throw new StockpotError('invalid', `Cannot run ${quote(program)} (${error.code ?? messageOf(error)}). ${way}.`)
  })
  stop.removeEventListener('abort', end)
  // Ctrl-C reaches the command too, and its end may be heard first.
  if (code !== 0 && (stop.aborted || signal === 'SIGINT')) return false
  if (code !== 0) report(`${program} ended with ${signal ?? `the code ${code}`}. The event is not run again.`)
  return true
}

/** The standard output is the command's. */
function report(message: string): void {
  console.error(oneLine(message))
}
