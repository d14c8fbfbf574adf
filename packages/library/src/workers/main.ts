// A worker's program: the same features as its parent's, over its own connections to the store.
import type { Logger } from '@stockpot/core'
import { attachStore, type WriteLock } from '@stockpot/store'
import { Features } from '../features.ts'
import { decodeError, encodeError, type FromWorker, type ToWorker, type WorkerSettings } from './messages.ts'
import { methodsOf } from './routes.ts'

const send = (message: FromWorker): void => void process.send?.(message)
const logAt =
  (level: keyof Logger): Logger['info'] =>
  (fields, message) =>
    send({ notice: { level, fields, message } })

let asking: { resolve(): void; reject(error: Error): void } | undefined
let settings: WorkerSettings
let methods: ReturnType<typeof methodsOf> | undefined

const exclusively: WriteLock = async (work) => {
  try {
    await new Promise<void>((resolve, reject) => {
      asking = { resolve, reject }
      send({ lock: true })
    })
    return await work()
  } finally {
    send({ lock: false })
  }
}

async function start({ location, limits, parentPid }: WorkerSettings): Promise<ReturnType<typeof methodsOf>> {
  const checkAlive = (): void => void (process.ppid === parentPid || process.exit(1))
  const store = await attachStore(location, { exclusively, checkAlive })
  const logger = { info: logAt('info'), warn: logAt('warn'), error: logAt('error') }
  const features = new Features(store, (await store.library.read()).secret, limits, logger)
  for (const event of ['commit', 'files', 'grants', 'notified', 'agent'] as const)
    features.events.on(event, (...args: unknown[]) => send({ notice: { event, args } }))
  return methodsOf(features)
}

process.on('message', async (message: ToWorker) => {
  if ('settings' in message) settings = message.settings
  else if ('locked' in message) asking?.resolve()
  else if ('refused' in message) asking?.reject(decodeError(message.refused))
  else {
    try {
      // If the store cannot be reached now, the next job tries again.
      methods ??= await start(settings)
      const result = await methods.get(message.job.name)?.run(...message.job.args)
      send({ result, rss: process.memoryUsage.rss() })
    } catch (error) {
      send({ error: encodeError(error), rss: process.memoryUsage.rss() })
    }
  }
})
process.on('disconnect', () => process.exit())
// A terminal signals the whole process group, and the parent may need its workers to finish stopping.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {})
