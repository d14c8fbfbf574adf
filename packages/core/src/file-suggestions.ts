import type { SuggestionKind } from './api.ts'

/** Whether a suggestion is about a whole file, and so has no marks. */
export function isFileKind(kind: SuggestionKind): kind is 'file_move' | 'file_deletion' {
  return kind === 'file_move' || kind === 'file_deletion'
}
