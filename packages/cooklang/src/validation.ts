import { errorsOf, type ParsedRecipe, type Problem } from './recipe.ts'

/** The errors that a change brings in. One that only moved, or that another error used to hide, is not new. */
export function newErrors(before: ParsedRecipe, after: ParsedRecipe): Problem[] {
  const keyOf = ({ subject, message }: Problem): string => `${subject}\n${message}`
  const known = new Map<string, number>()
  for (const key of errorsOf(before).map(keyOf)) known.set(key, (known.get(key) ?? 0) + 1)
  const hidden = new Set(after.unchecked ? [] : before.unchecked)
  return errorsOf(after).filter((error) => {
    const left = known.get(keyOf(error)) ?? 0
    known.set(keyOf(error), left - 1)
    return left <= 0 && !hidden.has(error.subject)
  })
}
