import { InvalidArgumentError } from 'commander'

const units: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000 }

/** How long ago, or a time that is local unless it names its zone. */
export function parseSince(value: string): string {
  const [, amount, unit = ''] = /^(\d{1,5})([mhd])$/.exec(value) ?? []
  const isTime = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d.*)?$/.test(value)
  // By itself a date would be read as midnight in UTC.
  const time = isTime
    ? Date.parse(value.length === 10 ? `${value}T00:00` : value)
    : Date.now() - Number(amount) * (units[unit] ?? Number.NaN)
  if (!Number.isNaN(time)) return new Date(time).toISOString()
  throw new InvalidArgumentError('Give how long ago, as in 30m, 2h or 7d, or a time such as 2027-01-31T09:00.')
}
