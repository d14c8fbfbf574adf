import type { DocumentInfo, FileEntry } from '@stockpot/core'
import type { FileRow } from '@stockpot/store'

export function documentInfo({ id, path, revision, pending, proposed, recipe, otherShapes }: FileRow): DocumentInfo {
  const info: DocumentInfo = { id, path, revision, pending }
  if (proposed) info.proposed = proposed
  if (recipe) info.recipe = recipe
  if (otherShapes) info.other_shapes = otherShapes
  return info
}

export function fileEntry(file: FileRow): FileEntry {
  const { kind, size, hash } = file
  return Object.assign(documentInfo(file), { kind, size, hash, updated_at: new Date(file.updatedAt).toISOString() })
}
