import { isDeepStrictEqual } from 'node:util'
import type { Principal } from '@stockpot/core'
import { messageOf } from '@stockpot/core'
import type { Replicas, Transaction, Writer } from '@stockpot/documents'
import { derive, hashOf } from '@stockpot/documents'
import type { FileRow, LogRow, Store, Tables } from '@stockpot/store'

export interface Finding {
  /** `damaged` is wrong and stays so, `mended` was wrong, and `noted` needs nothing. */
  state: 'damaged' | 'mended' | 'noted'
  /** The file that it is about, if any. */
  path: string | null
  message: string
}

export interface Diagnosis {
  documents: number
  attachments: number
  findings: Finding[]
}

const NO_CHECK = 'The indexes were not checked. For that, a PostgreSQL superuser must run CREATE EXTENSION amcheck.'

/** Checks the store, and rebuilds all that is derived. */
export class Doctor {
  constructor(
    private readonly store: Store,
    private readonly replicas: Replicas,
    private readonly writer: Writer,
  ) {}

  async examine(principal: Principal, signal?: AbortSignal): Promise<Diagnosis> {
    const { store, replicas } = this
    const diagnosis: Diagnosis = { documents: 0, attachments: 0, findings: [] }
    const report = (state: Finding['state'], path: string | null, message: string): void =>
      void diagnosis.findings.push({ state, path, message })

    const damage = await store.driver.findDamage()
    if (!damage) report('noted', null, NO_CHECK)
    for (const line of damage ?? []) report('damaged', null, `The database is damaged: ${line}`)
    // Writing to a damaged database could spread the damage.
    if (damage?.length) return diagnosis

    // What is on the disk is in question, not what is in memory.
    replicas.clear()
    for await (const file of store.files.every()) {
      signal?.throwIfAborted()
      diagnosis[`${file.kind}s`]++
      try {
        const wrong =
          file.kind === 'document'
            ? await mendDocument(this.writer, principal, file)
            : await checkAttachment(store, file)
        if (wrong.length > 0)
          report('mended', file.path, `Rebuilt what differed from the document: ${wrong.join(', ')}.`)
      } catch (error) {
        report('damaged', file.path, messageOf(error))
      }
    }
    for (const { document, revision, error } of await store.log.listSetAside()) {
      const path = (await store.files.byId(document))?.path ?? null
      report(
        'noted',
        path,
        `An editor's update (revision ${revision}) could not be applied, and is kept aside: ${error}`,
      )
    }
    return diagnosis
  }
}

async function checkAttachment(tables: Tables, { id }: FileRow): Promise<never[]> {
  const [file, bytes] = [await tables.files.byId(id), await tables.contents.bytes(id)]
  if (!bytes) throw new Error("The attachment's bytes are missing.")
  if (hashOf(bytes) !== file?.hash) throw new Error("The attachment's bytes are not the ones that were stored.")
  return []
}

/** Derives everything again from a document's log. Resolves to the names of what had been wrong. */
function mendDocument(writer: Writer, principal: Principal, { id }: FileRow): Promise<string[]> {
  return writer.transact(principal, async (transaction) => {
    const [file] = (await transaction.lock([id])) as [FileRow]
    // With part of the log gone, the derived text may be the only good copy, so it must not be rebuilt.
    const missing = firstMissingRevision(await transaction.tables.log.since(id, 0), file.revision)
    if (missing !== undefined) throw new Error(`The document's log lacks revision ${missing}.`)
    const draft = await transaction.open(file).catch((error) => {
      throw new Error(`The document's log does not load: ${messageOf(error)}`)
    })
    const { stale } = file
    const before = await derivedOf(transaction, file)
    file.hash = ''
    await derive(transaction, draft)
    const after = await derivedOf(transaction, file)
    const wrong = stale ? [] : Object.keys(after).filter((name) => !isDeepStrictEqual(before[name], after[name]))
    // The writer saves a stale file and tells the feed. A sound one keeps its place there, and its time.
    file.stale = stale || wrong.length > 0
    return wrong
  })
}

function firstMissingRevision(log: readonly LogRow[], newest: number): number | undefined {
  let reached = 0
  for (const { revision, vector } of log) {
    if (!vector && revision !== reached + 1) break
    reached = revision
  }
  return reached < newest ? reached + 1 : undefined
}

/** The search index is left out, since SQLite's cannot be read back. */
async function derivedOf(
  { tables }: Transaction,
  { id, size, hash, pending }: FileRow,
): Promise<Record<string, unknown>> {
  const recipe = await tables.recipes.of(id)
  return {
    'its size, hash and count of suggestions': [size, hash, pending],
    'its text': (await tables.contents.texts([id])).get(id),
    'its links': new Map((await tables.links.from(id)).map(({ key, targets }) => [key, targets])),
    'its entry among the recipes': recipe && [recipe, (await tables.recipes.bySlug(recipe.slug))?.document === id],
  }
}
