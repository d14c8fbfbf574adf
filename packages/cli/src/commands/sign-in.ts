import { Command } from 'commander'
import { isServed } from '../local/discovery.ts'
import { locationOf } from '../local/locations.ts'
import {
  addTargetOptions,
  DEFAULT_HOST,
  DEFAULT_PORT,
  examples,
  publicUrlOption,
  type TargetOptions,
} from '../options.ts'
import { withTarget } from '../target.ts'
import { oneLine } from '../terminal/text.ts'

export function signInCommand(): Command {
  return addTargetOptions(new Command('sign-in'))
    .description('print a link that signs the owner in to the web app, once; it cancels the one before')
    .addOption(publicUrlOption())
    .addHelpText('after', examples('stockpot sign-in'))
    .action((options: TargetOptions & { publicUrl?: string }) =>
      withTarget(options, async (target) => {
        const { url } = await target.call<{ url: string }>('POST', '/api/sign-in-links', {})
        if (options.publicUrl) return console.log(oneLine(linkAt(options.publicUrl, url)))
        if (options.url || isServed(locationOf(options))) return console.log(oneLine(url))
        // The address in the link is this command's own, which is about to go.
        const usual = usualUrl()
        console.error(`The link works while Stockpot is serving at ${usual}. For another address, give --public-url.`)
        console.log(linkAt(usual, url))
      }),
    )
}

/** Where `serve` listens unless it is told otherwise. */
export function usualUrl(): string {
  return `http://${DEFAULT_HOST}:${process.env.STOCKPOT_PORT ?? DEFAULT_PORT}`
}

function linkAt(base: string, link: string): string {
  return base + link.slice(link.lastIndexOf('/sign-in#'))
}
