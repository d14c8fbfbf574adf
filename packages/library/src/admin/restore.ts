import type { Tables } from '@stockpot/store'
import { BackupReader, load, openDriver, type StoreLocation } from '@stockpot/store'
import { OWNER } from '../access/credentials.ts'
import { endEveryCredential } from '../access/makers.ts'
import { issueLink } from '../access/sign-ins.ts'
import { indexWords } from '../search/indexer.ts'

export interface Restored {
  /** Those in the trash too. */
  files: number
  /** The secret of the owner's sign-in link, unless credentials were kept. */
  link: string | undefined
}

/** Fills an empty store from a backup, all or nothing. */
export async function restore(
  location: StoreLocation,
  backup: AsyncIterable<Uint8Array>,
  name: string,
  { keepCredentials = false }: { keepCredentials?: boolean } = {},
): Promise<Restored> {
  const reader = new BackupReader(backup, name)
  const finish = async (tables: Tables): Promise<Restored> => {
    const files = await rebuildSearch(tables)
    if (keepCredentials) return { files, link: undefined }
    // The backup cannot know which were revoked after it was made.
    await endEveryCredential(tables)
    return { files, link: (await issueLink(tables, OWNER, { madeBy: OWNER })).secret }
  }
  try {
    const driver = await openDriver(location)
    return await load(driver, reader, finish).finally(() => driver.close())
  } finally {
    reader.close()
  }
}

/** From the texts as last derived, as the index was: a document that was stale is still stale, and will be caught up. */
async function rebuildSearch(tables: Tables): Promise<number> {
  let files = 0
  for await (const file of tables.files.every()) {
    files++
    if (file.kind !== 'document' || file.proposed || file.deletedAt !== null) continue
    await indexWords(tables, file, (await tables.contents.textsOf(file.id)).base)
  }
  return files
}
