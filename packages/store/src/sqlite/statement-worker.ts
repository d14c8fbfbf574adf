import { once } from 'node:events'
import { createRequire } from 'node:module'
import { Worker } from 'node:worker_threads'
import { Queue } from '@stockpot/core'

/** Starting the thread costs more than the checkpoint that it runs, so it outlasts a pause in typing. */
const IDLE_MS = 60_000

const WORKER = `
  const { parentPort, workerData } = require('node:worker_threads')
  const { DatabaseSync } = require(workerData.binding)
  let database
  parentPort.on('message', (statement) => {
    try {
      database ??= new DatabaseSync(workerData.file)
      database.exec(workerData.settings)
      parentPort.postMessage({ rows: database.prepare(statement).all() })
    } catch (error) {
      parentPort.postMessage({ error: error.message })
    }
  })`

/** Runs statements that take long on a thread of their own, one at a time. The thread ends when it falls out of use. */
export class StatementWorker {
  private readonly turns = new Queue()
  private worker: Worker | undefined
  private timer: NodeJS.Timeout | undefined

  constructor(
    private readonly file: string,
    private readonly settings: string,
  ) {}

  /** `error` is SQLite's own. It rejects only if the thread fails. */
  run<Row>(statement: string): Promise<{ rows: Row[] } | { error: string }> {
    return this.turns.run(async () => {
      clearTimeout(this.timer)
      this.worker ??= this.start()
      const { worker } = this
      worker.ref()
      worker.postMessage(statement)
      try {
        return (await once(worker, 'message'))[0]
      } finally {
        worker.unref()
        this.timer = setTimeout(() => void this.close(), IDLE_MS).unref()
      }
    })
  }

  close(): Promise<void> {
    return this.turns.run(async () => {
      clearTimeout(this.timer)
      await this.worker?.terminate()
    })
  }

  private start(): Worker {
    const workerData = {
      binding: createRequire(import.meta.url).resolve('@photostructure/sqlite'),
      file: this.file,
      settings: this.settings,
    }
    const forget = (): void => {
      if (this.worker === worker) this.worker = undefined
    }
    const worker = new Worker(WORKER, { eval: true, execArgv: [], workerData }).on('error', forget).on('exit', forget)
    return worker
  }
}
