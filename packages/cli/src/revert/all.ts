import { createInterface } from 'node:readline/promises'
import type { Contributor, RevertedChange, RevertOutcome } from '@stockpot/core'
import { count, quote, StockpotError } from '@stockpot/core'
import type { Target } from '../target.ts'
import { oneLine, printJson } from '../terminal/text.ts'

export interface RevertAllOptions {
  since: string
  yes?: boolean
  json?: boolean
}

/** Shows the plan, and carries it out if told to. Resolves to whether nothing had to be skipped. */
export async function revertAll(target: Target, who: string, { since, yes, json }: RevertAllOptions): Promise<boolean> {
  const request = { principal_id: await principalNamed(target, who), since }
  const run = async (more: object, verb: string): Promise<RevertOutcome> => {
    const outcome = await target.call<RevertOutcome>('POST', '/api/revert', { ...request, ...more })
    if (json) printJson(outcome)
    else print(outcome, verb)
    return outcome
  }
  const plan = yes ? undefined : await run({ dry_run: true }, 'Would take back')
  if (plan && (json || plan.reverted.length === 0 || !(await agrees()))) return true
  return (await run({ until: plan?.until }, 'Took back')).skipped.length === 0
}

async function agrees(): Promise<boolean> {
  if (!process.stdin.isTTY) {
    console.log('Nothing has changed. To do it, run this again with --yes.')
    return false
  }
  const keyboard = createInterface({ input: process.stdin, output: process.stdout })
  const answer = await keyboard.question('Take them back? (y/N) ').catch(() => '')
  keyboard.close()
  return /^y(es)?$/i.test(answer.trim())
}

async function principalNamed(target: Target, who: string): Promise<string> {
  const all = await target.list<Contributor>('/api/revert/principals', 'principals')
  const [found, other] = all.filter(({ id, name }) => id === who || name.toLowerCase() === who.toLowerCase())
  if (found && !other) return found.id
  const cause = found
    ? `Several are called ${quote(who)}`
    : `Nobody called ${quote(who)} has a change that still stands`
  const choices = all.map(({ id, name }) => `${name} (${id})`).join(', ')
  throw new StockpotError(
    found ? 'conflict' : 'not_found',
    choices ? `${cause}. Give a name or an id: ${choices}.` : `${cause}.`,
  )
}

function print({ reverted, skipped }: RevertOutcome, verb: string): void {
  const line = ({ path, kind, old, new: added }: RevertedChange): string =>
    oneLine(`  ${path}  ${kind}${old || added ? `  ${quote(old)} → ${quote(added)}` : ''}`)
  console.log(`${verb} ${count(reverted.length, 'change')}${reverted.length > 0 ? ':' : '.'}`)
  for (const change of reverted) console.log(line(change))
  if (skipped.length > 0) console.log(`Skipped ${count(skipped.length, 'change')}:`)
  for (const change of skipped) console.log(`${line(change)}\n    ${oneLine(change.message)}`)
}
