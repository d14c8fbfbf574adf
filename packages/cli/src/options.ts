import { type Command, InvalidArgumentError, Option } from 'commander'

export const DEFAULT_HOST = '127.0.0.1'
export const DEFAULT_PORT = 4700

export interface StoreOptions {
  data?: string
  databaseUrl?: string
}

export interface TargetOptions extends StoreOptions {
  url?: string
  token?: string
}

/** The flags of a command that opens a store. */
export function addStoreOptions(command: Command): Command {
  return command
    .addOption(new Option('--data <dir>', 'the data folder').env('STOCKPOT_DATA').argParser(parseFilled))
    .addOption(
      new Option('--database-url <url>', 'a PostgreSQL database, in place of a data folder')
        .env('STOCKPOT_DATABASE_URL')
        .argParser(parseFilled),
    )
    .hook('preAction', preferFlags)
}

/** The flags of a command that works on a server elsewhere, or on a store here. */
export function addTargetOptions(command: Command): Command {
  command
    .addOption(
      new Option('--url <url>', 'a running server, in place of the local data folder')
        .env('STOCKPOT_URL')
        .argParser(parseUrl),
    )
    .addOption(new Option('--token <token>', 'the token to act with').env('STOCKPOT_TOKEN').argParser(parseFilled))
  return addStoreOptions(command)
}

export function publicUrlOption(): Option {
  return new Option('--public-url <url>', 'the address that people use, behind a proxy')
    .env('STOCKPOT_PUBLIC_URL')
    .argParser(parseUrl)
}

/** A place that was typed beats one that the environment names, and that one's token goes nowhere else. */
function preferFlags(command: Command): void {
  const places = ['url', 'databaseUrl', 'data']
  const from = (source: string) => (name: string) => command.getOptionValueSource(name) === source
  if (!places.some(from('cli'))) return
  const overruled = places.filter(from('env'))
  if (overruled.includes('url') && from('env')('token')) overruled.push('token')
  for (const name of overruled) command.setOptionValue(name, undefined)
}

/** An unset shell variable must not stand for the default. */
export function parseFilled(value: string): string {
  if (value === '') throw new InvalidArgumentError('It is empty.')
  return value
}

/** An http or https address, without a closing slash. */
function parseUrl(value: string): string {
  const url = URL.canParse(value) ? new URL(value) : undefined
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.search || url.hash) {
    throw new InvalidArgumentError('Give an address like https://recipes.example.com or http://127.0.0.1:4700.')
  }
  return url.href.replace(/\/$/, '')
}

export function examples(...lines: string[]): string {
  return `\n${lines.length > 1 ? 'Examples' : 'Example'}:\n${lines.map((line) => `  ${line}`).join('\n')}`
}
