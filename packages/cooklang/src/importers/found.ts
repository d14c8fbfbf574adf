import type { Draft } from './draft.ts'

/** A draft, with what its source says beside the recipe's text. */
export interface FoundDraft extends Draft {
  /** Where its picture can be fetched, the best first. They are tried before `picture`, which is then a thumbnail. */
  pictureLinks?: string[]
  /** What the person should check, each as a sentence. */
  doubts?: string[]
}

/** A recipe that was found. It is read later, so that one that fails does not take the others with it. */
export interface Found {
  name: string
  /** Names the folder of its picture in a Mealie backup. */
  id: string
  /** Its group, in a Mealie backup that holds several. */
  group?: string
  read(): FoundDraft
}

export const hasSteps = ({ steps }: Pick<Draft, 'steps'>): boolean => steps.some(({ text }) => text !== '')

/** All that a person should know about how a recipe was read. */
export function doubtsAbout(draft: FoundDraft): string[] {
  return [
    ...(draft.doubts ?? []),
    ...(draft.ingredients.length === 0 ? ['No ingredients were found. Add them from the original.'] : []),
    ...(hasSteps(draft) ? [] : ['No steps were found. Add them from the original.']),
    ...draft.ingredients.flatMap(({ doubt, line, name }) => (doubt ? `Check “${line ?? name}”. ${doubt}` : [])),
  ]
}
