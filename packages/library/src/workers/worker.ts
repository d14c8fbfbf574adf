import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import type { Socket } from 'node:net'
import { fileURLToPath } from 'node:url'
import { type Limits, limitVariable, StockpotError } from '@stockpot/core'
import type { WriteLock } from '@stockpot/store'
import {
  decodeError,
  encodeError,
  type FromWorker,
  type Job,
  type Notice,
  type ToWorker,
  type WorkerSettings,
} from './messages.ts'

/** Beside the bundle. Run from source, as in tests, the library uses the last build's. */
const program = fileURLToPath(
  new URL(import.meta.url.endsWith('.ts') ? '../../../../dist/worker.js' : 'worker.js', import.meta.url),
)

/** Room for a whole batch of documents, which are garbage once it has committed and so need never be promoted. */
const YOUNG_GENERATION = '--max-semi-space-size=32'
/** How V8's abort shows on Windows, which has no signals. */
const OUT_OF_MEMORY = 134
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1

/** How long a worker may idle, and how large. */
export interface Idling {
  ms: number
  mostBytes: number
}

export interface WorkerListener {
  notice(notice: Notice): void
  /** Holds back every other writer, for one of the worker's transactions. */
  exclusively: WriteLock
  /** It ended in a job that wrote, so something may have been committed without a notice. */
  interrupted(): void
}

/**
 * Runs one job at a time, under a deadline and a cap on memory. It is a process, not a thread: stopping a thread that is
 * inside the SQLite binding aborts the whole program. The process starts with the first job, and ends when idle.
 */
export class Worker {
  private child: ChildProcess | undefined
  private idle: NodeJS.Timeout | undefined

  constructor(
    private readonly settings: WorkerSettings,
    private readonly listener: WorkerListener,
  ) {}

  /** Starts the process ahead of its first job. */
  prepare(idling: Idling): void {
    this.child ??= this.start()
    this.endAfter(idling)
  }

  /** The caller waits for one job before it gives the next. */
  async run(job: Job, hasDeadline: boolean, idling: Idling): Promise<unknown> {
    const { limits } = this.settings
    clearTimeout(this.idle)
    this.child ??= this.start()
    const { child } = this
    let [late, rss] = [false, 0]
    const deadline = setTimeout(
      () => {
        late = child.kill('SIGKILL')
      },
      hasDeadline ? limits.workerMs : LONGEST_TIMEOUT_MS,
    )
    const done = new AbortController()
    try {
      return await new Promise((resolve, reject) => {
        const hear = (message: FromWorker): void => {
          if (!('rss' in message)) return
          rss = message.rss
          if ('result' in message) resolve(message.result)
          else reject(decodeError(message.error))
        }
        const ended = (code: number | null, signal: string | null): void => {
          if (late) reject(pastLimit(limits, 'workerMs'))
          else
            reject(signal === 'SIGABRT' || code === OUT_OF_MEMORY ? pastLimit(limits, 'workerMemoryBytes') : stopped())
        }
        child.on('message', hear).on('close', ended)
        done.signal.onabort = () => child.off('message', hear).off('close', ended)
        child.send({ job } satisfies ToWorker)
      })
    } finally {
      done.abort()
      clearTimeout(deadline)
      // An idle process does not collect its garbage.
      if (rss > idling.mostBytes) await this.close()
      else this.endAfter(idling)
    }
  }

  async close(): Promise<void> {
    const { child } = this
    clearTimeout(this.idle)
    this.child = undefined
    if (!child) return
    child.ref()
    if (child.kill('SIGKILL')) await once(child, 'exit')
  }

  private endAfter({ ms }: Idling): void {
    clearTimeout(this.idle)
    this.idle = setTimeout(() => void this.close(), ms).unref()
  }

  private start(): ChildProcess {
    const child = fork(program, {
      execArgv: [
        `--max-old-space-size=${Math.ceil(this.settings.limits.workerMemoryBytes / 2 ** 20)}`,
        YOUNG_GENERATION,
      ],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    })
    const answer = (message: ToWorker): void => void child.send(message, () => {})
    let hasWritten = false
    let unlock = (): void => {}
    const holdLock = (): Promise<void> =>
      new Promise((resolve) => {
        unlock = resolve
        if (this.child === child) answer({ locked: true })
        else resolve()
      })
    child.on('message', (message: FromWorker) => {
      if ('notice' in message) this.listener.notice(message.notice)
      else if (!('lock' in message)) hasWritten = false
      else if (!message.lock) unlock()
      else {
        hasWritten = true
        this.listener.exclusively(holdLock).catch((error) => answer({ refused: encodeError(error) }))
      }
    })
    // Whatever the fault, "close" follows.
    child.on('error', () => child.kill('SIGKILL'))

    let stderr = ''
    child.stderr?.on('data', (chunk) => {
      stderr = (stderr + chunk).slice(0, 2000)
    })
    child.on('close', (code, signal) => {
      if (this.child === child) this.child = undefined
      unlock()
      if (hasWritten) this.listener.interrupted()
      if (!child.killed)
        this.listener.notice({ level: 'error', fields: { code, signal, stderr }, message: 'A worker died' })
    })
    // An idle worker must not keep a host program from ending.
    for (const handle of [child, child.channel, child.stderr as Socket | null]) handle?.unref()
    child.send({ settings: this.settings } satisfies ToWorker)
    return child
  }
}

function pastLimit(limits: Limits, limit: 'workerMs' | 'workerMemoryBytes'): StockpotError {
  const needed = limit === 'workerMs' ? `more than ${limits[limit]} ms` : `more than ${limits[limit]} bytes of memory`
  const message = `This needs ${needed}, which is the limit (${limitVariable(limit)}). Do it in smaller parts, or ask the owner to raise the limit.`
  return new StockpotError('too_large', message, { limit })
}

function stopped(): StockpotError {
  return new StockpotError(
    'unavailable',
    'The worker that was doing this has stopped. Check whether it was done, and try again.',
  )
}
