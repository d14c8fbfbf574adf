export { Authorship } from './authorship.ts'
export { noteDecided } from './changes.ts'
export { asAuthor, checkpointTyping } from './checkpoints.ts'
export { Committer } from './committer.ts'
export { derive } from './derive.ts'
export { Draft } from './draft.ts'
export { EditorUpdates, validateUpdate } from './editor-updates.ts'
export { type Commit, Events } from './events.ts'
export { hashOf } from './hash.ts'
export type { Indexer, IndexingTransaction } from './indexer.ts'
export { type Inspection, Inspector } from './inspector.ts'
export { Maintenance } from './maintenance.ts'
export { allRecordsOf } from './records.ts'
export { type Difference, Replicas } from './replicas.ts'
export { parseSender } from './senders.ts'
export { eventBy } from './suggestion-events.ts'
export { Transaction } from './transaction.ts'
export { checkUpdate, mostGrowth, type Size, sizeOfUpdate, type UpdateSummary } from './update-size.ts'
export {
  type FileRef,
  findFile,
  foldersWithin,
  formerFiles,
  isVisible,
  lockFile,
  notFound,
  proposalsLast,
  writablePath,
} from './visibility.ts'
export { Writer } from './writer.ts'
