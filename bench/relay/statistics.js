import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'

const LONGEST_WAIT_MS = 120_000

export function percentile(values, share) {
  const sorted = Float64Array.from(values).sort()
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))]
}

export const median = (values) => percentile(values, 0.5)

/** The milliseconds that `call` takes. */
export async function timed(call) {
  const start = performance.now()
  await call()
  return performance.now() - start
}

/** The median time of `count` calls, in milliseconds, after a few that warm up. */
export async function medianTime(count, call, warmUps = 3) {
  const times = []
  for (let round = 0; round < warmUps + count; round++) times.push(await timed(() => call(round)))
  return median(times.slice(warmUps))
}

export async function until(what, isDone) {
  const deadline = performance.now() + LONGEST_WAIT_MS
  for (; !(await isDone()); await sleep(5)) assert.ok(performance.now() < deadline, `waited in vain for ${what}`)
}
