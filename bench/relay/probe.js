// Loaded into every server under test, so that the driver can ask what it has used. It changes nothing else.
import { isMainThread } from 'node:worker_threads'
import { usage } from './usage.js'

// Worker threads inherit `--import`. The main thread answers for them.
if (isMainThread) {
  process.on('message', (question) => {
    if (question === 'memory') {
      globalThis.gc()
      globalThis.gc()
    }
    process.send(usage())
  })
  process.on('disconnect', () => process.exit(1))
  process.channel.unref()
}
