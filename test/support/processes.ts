// What the system says of worker processes. It needs `ps`.
import { spawnSync } from 'node:child_process'

/** Every worker that has not ended, with the id of its parent. */
export function allWorkers() {
  const { stdout, error } = spawnSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
  if (error) throw error
  return [...stdout.matchAll(/^ *(\d+) +(\d+) .*dist\/worker\.js$/gm)].map(([, pid, parent]) => ({
    pid: Number(pid),
    parent: Number(parent),
  }))
}

export function workersOf(process: { pid: number }) {
  return allWorkers()
    .filter(({ parent }) => parent === process.pid)
    .map(({ pid }) => pid)
}
