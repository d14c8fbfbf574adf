import { computed } from '@preact/signals'
import { isRecipeAt, places } from '../connection/files.ts'

export function isNoteAt(path: string): boolean {
  return /\.(?:md|markdown)$/i.test(path) && !isRecipeAt(path)
}

/** Whether the library has notes and no recipe, and so opens on its notes. */
export const holdsOnlyNotes = computed(
  () => !places.value.some(({ path }) => isRecipeAt(path)) && places.value.some(({ path }) => isNoteAt(path)),
)
