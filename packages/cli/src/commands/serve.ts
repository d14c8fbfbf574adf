import { Command, InvalidArgumentError, Option } from 'commander'
import { addStoreOptions, DEFAULT_HOST, DEFAULT_PORT, examples, parseFilled, publicUrlOption } from '../options.ts'
import type { ServeOptions } from '../serve/serve.ts'
import { addFolderOptions } from '../sync/folder-options.ts'

function parsePort(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65535) throw new InvalidArgumentError('Give a number from 0 to 65535.')
  return Number(value)
}

export function serveCommand(): Command {
  return addFolderOptions(addStoreOptions(new Command('serve')))
    .description('run the web app, the relay and the MCP server on one port')
    .argument('[folder]', 'a folder of recipes and notes to keep in sync', parseFilled)
    .addOption(
      new Option('--host <host>', 'the address to listen on; 0.0.0.0 lets other devices in')
        .env('STOCKPOT_HOST')
        .argParser(parseFilled)
        .default(DEFAULT_HOST),
    )
    .addOption(
      new Option('--port <number>', 'the port; 0 picks a free one')
        .env('STOCKPOT_PORT')
        .argParser(parsePort)
        .default(DEFAULT_PORT),
    )
    .addOption(publicUrlOption())
    .addOption(
      new Option('--allow-origin <origin...>', 'other sites whose pages may call this server with a token')
        .env('STOCKPOT_ALLOW_ORIGIN')
        .argParser((given, earlier: string[] = []) => [...earlier, ...given.split(/[\s,]+/).filter(Boolean)]),
    )
    .addHelpText(
      'after',
      examples(
        'stockpot serve',
        'stockpot serve ~/Recipes',
        'stockpot serve --data /srv/stockpot --public-url https://recipes.example.com',
      ),
    )
    .action(async (folder: string | undefined, options: ServeOptions) => {
      const { serve } = await import('../serve/serve.ts')
      await serve(folder, options)
    })
}
