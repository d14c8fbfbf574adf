// The server words its refusals for agents and operators. A cook is shown no id, byte count, variable or tool.

function sizeOf(bytes: number): string {
  const [unit, per] = bytes >= 1024 * 1024 ? ['MB', 1024 * 1024] : ['KB', 1024]
  return `${Number((bytes / per).toFixed(1))} ${unit}`
}

function overLimit(_all: string, what: string, amount: string, most: string, variable: string): string {
  if (!variable.endsWith('_BYTES')) return `${what}: ${amount} is too many. The most is ${most}.`
  if (variable.endsWith('PATH_BYTES')) return 'This name is too long.'
  const subject = /^The size of (.+\.\w+) in bytes$/.exec(what)?.[1]
  return `${subject ? `“${subject}”` : 'This'} is larger than ${sizeOf(Number(most))}, which is the most.`
}

const GONE = 'is no longer here. Someone may have moved, deleted or decided it.'

export function plainMessage(message: string): string {
  return message
    .replace(/^(.*): (\d+) is over the limit of (\d+) \((STOCKPOT_\w+)\)\./, overLimit)
    .replace(/^The (\w+) with id \d+ was not found\./, `This $1 ${GONE}`)
    .replace(/^The (suggestion|change set|thread) "[^"]*" was not found\./, `This $1 ${GONE}`)
    .replace(/^(?:There is no|No) (.+?) (?:with|has) the (?:id|slug) \S+?\.(?= |$)/, `This $1 ${GONE}`)
    .replace(/^Nobody has the id .*/, 'That person or agent is no longer here.')
    .replace(/^Document \d+ has no version \d+\./, 'That version is no longer kept.')
    .replace(/\b([Ss]uggestion) "?s\d+-[\w-]+"?/g, (_all, word) => (word === 'Suggestion' ? 'A suggestion' : word))
    .replace(/ \((?:s\d+-[\w-]+(?:, )?)+\)| \(STOCKPOT_\w+\)/g, '')
    .replace(/\b(\d{4,}) bytes\b/g, (_all, bytes) => sizeOf(Number(bytes)))
    .replace(/ List (?:the|them|its) [^.]*\./g, '')
}
