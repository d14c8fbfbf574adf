import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { makeIgnore } from '@stockpot/core'
import type { Library } from '@stockpot/library'
import { scanFolder } from '@stockpot/sync'
import { packageFile } from '../terminal/invocation.ts'

export async function addSamples(library: Library): Promise<void> {
  const folder = packageFile('samples')
  const { files } = await scanFolder(folder, makeIgnore([]))
  const samples = files.map(async ({ name, path }) => ({ path, bytes: await readFile(join(folder, name)) }))
  await library.files.import(await library.credentials.owner(), await Promise.all(samples))
}
