/** Without the fields that say nothing: null, false, and empty text or lists. */
export function withoutEmpty(fields: object): object {
  const isEmpty = (value: unknown): boolean => (Array.isArray(value) ? value.length === 0 : !value && value !== 0)
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value)))
}
