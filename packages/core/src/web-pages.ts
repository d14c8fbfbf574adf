/**
 * The paths of the web app's pages, each with its id or tab as a group. The app draws them, and the server claims them
 * beside a host program.
 */
const webPages = {
  recipes: /^\/$/,
  recipe: /^\/r\/(\d+)$/,
  files: /^\/files$/,
  import: /^\/import$/,
  inbox: /^\/inbox$/,
  plan: /^\/plan(?:\/(\d+))?$/,
  pantry: /^\/pantry$/,
  shopping: /^\/shopping$/,
  trash: /^\/trash$/,
  takeBack: /^\/take-back$/,
  settings: /^\/settings(?:\/(\w+))?$/,
  document: /^\/d\/(\d+)$/,
  history: /^\/d\/(\d+)\/history$/,
  chat: /^\/chat(?:\/([\w-]+))?$/,
  signIn: /^\/sign-in$/,
}

export type WebPage = keyof typeof webPages

export function webPageAt(path: string): { name: WebPage; part: string } | undefined {
  for (const [name, pattern] of Object.entries(webPages)) {
    const match = pattern.exec(path)
    if (match) return { name: name as WebPage, part: match[1] ?? '' }
  }
  return undefined
}
