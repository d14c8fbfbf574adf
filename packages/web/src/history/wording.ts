import type { VersionInfo } from '@stockpot/core'

const names = new Intl.ListFormat('en', { type: 'conjunction' })

/** What happened and who did it, such as "Ana accepted a suggestion by Claude (agent)". */
export function describeVersion({ cause, authors, decided_by }: VersionInfo): string {
  const who = names.format(authors.map(({ name, agent }) => (agent ? `${name} (agent)` : name)))
  const by = who && ` by ${who}`
  if (cause === 'accepted' || cause === 'rejected') return `${decided_by ?? 'Someone'} ${cause} a suggestion${by}`
  return (
    {
      created: 'Created',
      typed: 'Edited',
      written: 'Rewritten',
      restored: 'Restored',
      reverted: 'A change taken back',
    }[cause] + by
  )
}

export function timeOf({ at }: VersionInfo): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
}
