import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'

/** A folder that is removed when the test ends, or whenever `cleanUp` calls what it is given. */
export function temporaryFolder(cleanUp = onTestFinished) {
  const folder = mkdtempSync(join(tmpdir(), 'stockpot-'))
  cleanUp(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))
  return folder
}
