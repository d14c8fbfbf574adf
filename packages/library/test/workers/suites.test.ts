// Other tests of the library once more, with nearly every call sent to a worker. Each then starts processes, so only
// some run by default. WORKER_SUITES=edit,decisions,files,recipes,sockets,simulation names others.
import { basename } from 'node:path'
import { describe } from 'vitest'
import { stores } from '../support/kitchen.ts'

stores.limits = { mainThreadBytes: 1 }

const wanted = (process.env.WORKER_SUITES ?? 'recipes').split(',').map((name) => `${name}.test.ts`)
for (const [path, load] of Object.entries(import.meta.glob(['../*/*.test.ts', '!../workers/*']))) {
  if (wanted.includes(basename(path))) describe(`${basename(path)} in workers`, load)
}
