// The library's own tests, once more, with PostgreSQL under them.
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { describe } from 'vitest'
import { stores } from '../../packages/library/test/support/kitchen.ts'
import { describeOnPostgres, newDatabase } from '../support/postgres.ts'

stores.next = newDatabase

describeOnPostgres('the library on PostgreSQL', () => {
  for (const [path, load] of Object.entries(
    import.meta.glob(['../../packages/library/test/**/*.test.ts', '!**/workers/*']),
  )) {
    if (readFileSync(new URL(path, import.meta.url), 'utf8').includes('kitchen(')) describe(basename(path), load)
  }
})
