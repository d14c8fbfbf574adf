// Loaded into every server under test, so that the driver can ask what it has used. It changes nothing else.
import { isMainThread } from 'node:worker_threads'

// Worker threads inherit `--import`. The main thread answers for them, since both figures are the whole process's.
if (isMainThread) {
  process.on('message', (question) => {
    if (question === 'memory') {
      globalThis.gc()
      globalThis.gc()
    }
    const { user, system } = process.cpuUsage()
    process.send({ cpuMs: (user + system) / 1000, rss: process.memoryUsage.rss() })
  })
  process.on('disconnect', () => process.exit(1))
  process.channel.unref()
}
