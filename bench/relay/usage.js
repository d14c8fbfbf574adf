// What this process has used, together with its threads and its child processes, living and ended. It needs Linux.
import { readdirSync, readFileSync } from 'node:fs'

const TICK_MS = 10
const sum = (values) => values.reduce((total, value) => total + value, 0)

/** A thread or a process may end while it is being looked at. */
function unlessGone(read, otherwise) {
  try {
    return read()
  } catch (error) {
    if (error.code === 'ENOENT' || error.code === 'ESRCH') return otherwise
    throw error
  }
}

const read = (path) => readFileSync(`/proc/${path}`, 'utf8')

function descendants(pid) {
  const children = unlessGone(() => readdirSync(`/proc/${pid}/task`), []).flatMap(
    (task) => unlessGone(() => read(`${pid}/task/${task}/children`), '').match(/\d+/g) ?? [],
  )
  return children.flatMap((child) => [child, ...descendants(child)])
}

/** User and system time of a process, then those of its ended children, in milliseconds. */
function times(pid) {
  const fields = read(`${pid}/stat`).split(') ').at(-1).split(' ')
  return fields.slice(11, 15).map((ticks) => Number(ticks) * TICK_MS)
}

const resident = (pid) => 1024 * Number(/VmRSS:\s*(\d+)/.exec(read(`${pid}/status`))?.[1] ?? 0)

/** This is synchronous, so no child is reaped meanwhile, which would count it twice or not at all. */
export function usage() {
  const { user, system } = process.cpuUsage()
  const living = descendants(process.pid)
  const ofLiving = (measure) => sum(living.map((pid) => unlessGone(() => measure(pid), 0)))
  return {
    cpuMs: (user + system) / 1000 + sum(times(process.pid).slice(2)) + ofLiving((pid) => sum(times(pid))),
    rss: process.memoryUsage.rss() + ofLiving(resident),
  }
}
