import type { DocumentInfo, FileEntry } from '@stockpot/core'
import type { FileRow } from '@stockpot/store'

export function documentInfo({ id, path, revision, pending, proposed, recipe, otherShapes }: FileRow): DocumentInfo {
  return {
    id,
    path,
    revision,
    pending,
    ...(proposed && { proposed }),
    ...(recipe && { recipe }),
    ...(otherShapes && { other_shapes: otherShapes }),
  }
}

export function fileEntry(file: FileRow): FileEntry {
  const { kind, size, hash } = file
  return { ...documentInfo(file), kind, size, hash, updated_at: new Date(file.updatedAt).toISOString() }
}
