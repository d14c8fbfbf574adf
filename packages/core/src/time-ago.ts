const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' })

/** A past moment as people say it: "just now", "5 minutes ago", "yesterday", then a date. */
export function timeAgo(iso: string, now = Date.now()): string {
  const minutes = Math.floor((now - Date.parse(iso)) / 60_000)
  if (minutes < 1) return 'just now'
  if (minutes < 60) return relative.format(-minutes, 'minute')
  if (minutes < 24 * 60) return relative.format(-Math.floor(minutes / 60), 'hour')
  const midnight = (time: number | string): number => new Date(time).setHours(0, 0, 0, 0)
  const days = Math.round((midnight(now) - midnight(iso)) / 86_400_000)
  if (days < 7) return relative.format(-days, 'day')
  return new Date(iso).toLocaleDateString(undefined, { dateStyle: 'medium' })
}
