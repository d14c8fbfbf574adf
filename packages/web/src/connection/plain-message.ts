// The server words its refusals for agents and operators. A cook is shown no id, byte count, variable or tool.

function sizeOf(bytes: number): string {
  const [unit, per] = bytes >= 1024 * 1024 ? ['MB', 1024 * 1024] : ['KB', 1024]
  return `${Number((bytes / per).toFixed(1))} ${unit}`
}

function overLimit(_all: string, what: string, amount: string, most: string, variable: string): string {
  if (!variable.endsWith('_BYTES')) return `${what}: ${amount} is too many. The most is ${most}.`
  if (variable.endsWith('PATH_BYTES')) return 'This name is too long.'
  const name = /^The size of (.+\.\w+) in bytes$/.exec(what)?.[1]
  const subject = name
    ? `“${name}”`
    : /^Bytes in|^The open threads|^Your suggested/.test(what)
      ? 'What is waiting'
      : 'This'
  const [size, limit] = [sizeOf(Number(amount)), sizeOf(Number(most))]
  // An upload is cut off at the limit, so its whole size may not be known.
  return size === limit || /request's body/.test(what)
    ? `${subject} is larger than ${limit}, which is the most.`
    : `${subject} is ${size}, and the most is ${limit}.`
}

/** A suggestion's or a change set's, or a typed mark's. */
const ID = '(?:[sc][0-9a-f]{12}|s\\d+-[\\w-]+)'
const NAMED_BY_ID = new RegExp(`\\b(Its |your )?([Ss]uggestion|[Cc]hange set) "?${ID}"?`, 'g')
const GONE = 'is no longer here. Someone may have moved, deleted or decided it.'

export function plainMessage(message: string): string {
  return message
    .replace(/^(.*?): (\d+) is over the limit of (\d+) \((STOCKPOT_\w+)\)\./, overLimit)
    .replace(/^The (\w+) with id \d+ was not found\./, `This $1 ${GONE}`)
    .replace(/^The (suggestion|change set|thread) "[^"]*" was not found\./, `This $1 ${GONE}`)
    .replace(/^(?:There is no|No) (.+?) (?:with|has) the (?:id|slug) \S+?\.(?= |$)/, `This $1 ${GONE}`)
    .replace(/^Nobody has the id .*/, 'That person or agent is no longer here.')
    .replace(/^Document \d+ has no version \d+\./, 'That version is no longer kept.')
    .replace(/^There is no conversation "[^"]*"\./, 'This conversation is no longer here.')
    .replace(NAMED_BY_ID, (_all, lead: string | undefined, kind: string) =>
      lead ? lead + kind : `${/^[A-Z]/.test(kind) ? 'This' : 'a'} ${kind.toLowerCase()}`,
    )
    .replace(new RegExp(` \\((?:${ID}(?:, )?)+\\)| \\(STOCKPOT_\\w+\\)`, 'g'), '')
    .replace(/\b(\d{4,}) bytes\b/g, (_all, bytes) => sizeOf(Number(bytes)))
    .replace(
      / under its limit of \d+|, (?:and send that text as "seen"|or give its words as "quote")| Send its text as "seen"\./g,
      '',
    )
    .replace(/ with STOCKPOT_FETCH_ALLOW=\S+(?=\.(?: |$))| Set a new STOCKPOT_[^.]*\./, '')
    .replace(
      /([Cc])heck [^.]*ANTHROPIC_[^.]* on the server\./,
      (_all, c) => `${c === 'C' ? 'T' : 't'}ell whoever runs Stockpot.`,
    )
    .replace(/ List (?:the|them|its) [^.]*\./g, '')
}
