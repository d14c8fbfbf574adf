import { describeLocation, type Location } from '../local/locations.ts'
import { commandName, shellWord } from '../terminal/invocation.ts'
import { oneLine, painter } from '../terminal/text.ts'

/** What a store's first start makes, and nobody can be shown again. */
export interface FirstCredentials {
  token: string
  link: string
}

interface Start {
  urls: { listening: string; base: string; network?: string }
  location: Location
  /** Whether a flag or a variable chose the store, so that other commands need it too. */
  given: boolean
  folder: string | undefined
  samples: boolean
  keys: FirstCredentials | undefined
}

export function welcome({ urls, location, given, folder, samples, keys }: Start): string {
  const paint = painter()
  const command = (words: string): string => `${commandName()} ${words}${given ? flagFor(location) : ''}`
  const step = (title: string, ...lines: string[]): string[] => [
    '',
    title,
    ...lines.map((line) => `  ${paint('cyan', oneLine(line))}`),
  ]
  return [
    // Scripts look for this line, so it has no colour.
    `Stockpot is listening on ${urls.listening}`,
    `Store:  ${oneLine(describeLocation(location))}${samples ? ' (new, with some sample recipes)' : ''}`,
    ...(folder ? [`Folder: ${oneLine(folder)} (kept in sync)`] : []),
    ...(keys
      ? step('Open this link to sign in. It works once:', `${urls.base}/sign-in#${keys.link}`)
      : step(`Open ${urls.base} in a browser. For a new sign-in link, run:`, command('sign-in'))),
    ...(urls.network
      ? step(
          'Phones on this network can open this. Without HTTPS they cannot reload it offline (see docs/phones.md):',
          urls.network,
        )
      : []),
    ...step(
      'Connect Claude Code, or give any other MCP client the same address:',
      `claude mcp add --transport http stockpot ${urls.base}/mcp`,
    ),
    ...(samples ? step('Bring in your own recipes:', command('import FOLDER')) : []),
    ...(keys ? step("The owner's token, for scripts. It is shown only now:", keys.token) : []),
    '',
  ].join('\n')
}

/** A database's address may hold a password, so it is never repeated. */
function flagFor(location: Location): string {
  return 'data' in location ? ` --data ${shellWord(location.data)}` : ' --database-url URL'
}
