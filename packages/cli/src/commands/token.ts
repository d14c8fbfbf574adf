import type { PrincipalInfo } from '@stockpot/core'
import { quote, StockpotError, scopes } from '@stockpot/core'
import { Command, InvalidArgumentError, Option } from 'commander'
import { addTargetOptions, examples, parseFilled, type TargetOptions } from '../options.ts'
import { type Target, withTarget } from '../target.ts'
import { oneLine, printJson, table } from '../terminal/text.ts'

const CREATE_EXAMPLE = 'stockpot token create Claude --scope recipes:suggest'

export function tokenCommand(): Command {
  return new Command('token')
    .description('create, list and revoke tokens for agents and programs')
    .addHelpText('after', examples(CREATE_EXAMPLE, 'stockpot token list'))
    .addCommand(createCommand())
    .addCommand(listCommand())
    .addCommand(revokeCommand())
}

function createCommand(): Command {
  const command = new Command('create')
    .description('make a token and print it; it is never shown again')
    .argument('<name>', 'who will use it, as shown beside its suggestions')
    .addOption(new Option('--scope <scope...>', 'what it may do').choices(scopes).makeOptionMandatory())
    .option('--folder <folder...>', 'the only folders that exist for it', (folder, earlier: string[] = []) => [
      ...earlier,
      parseFilled(folder),
    ])
    .option('--expires-in <seconds>', 'how long it lasts; without this, until it or its maker is removed', parseSeconds)
  return addTargetOptions(command)
    .addHelpText(
      'after',
      examples(CREATE_EXAMPLE, 'stockpot token create "Kitchen tablet" --scope recipes:read --folder mains soups'),
    )
    .action((name: string, options: TargetOptions & { scope: string[]; folder?: string[]; expiresIn?: number }) =>
      withTarget(options, async (target) => {
        const grant = { name, scopes: options.scope, folders: options.folder, expires_in: options.expiresIn }
        console.log(oneLine((await target.call<{ token: string }>('POST', '/api/tokens', grant)).token))
      }),
    )
}

function parseSeconds(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value)
  throw new InvalidArgumentError('Give a whole number of seconds, such as 86400 for a day.')
}

function listCommand(): Command {
  return addTargetOptions(new Command('list').option('--json', 'print JSON'))
    .description('list the tokens')
    .addHelpText('after', examples('stockpot token list --json'))
    .action((options: TargetOptions & { json?: boolean }) =>
      withTarget(options, async (target) => {
        const tokens = await listTokens(target)
        if (options.json) return printJson({ tokens })
        if (tokens.length === 0) return console.log('No tokens yet.')
        const rows = tokens.map(({ id, name, scopes, folders, created_at, granted_by, expires_at }) => {
          const where = folders ? folders.join(', ') || '(none)' : '(all)'
          const until = expires_at?.replace(/\.\d+Z$/, 'Z') ?? '(never)'
          return [id, name, scopes.join(', '), where, created_at.slice(0, 10), granted_by ?? '(not recorded)', until]
        })
        console.log(table([['ID', 'NAME', 'SCOPES', 'FOLDERS', 'CREATED', 'MADE BY', 'EXPIRES'], ...rows]))
      }),
    )
}

function revokeCommand(): Command {
  return addTargetOptions(new Command('revoke'))
    .description('end a token and all that was made with it; its suggestions stay')
    .argument('<id>', "the token's id, or its name")
    .addHelpText('after', examples('stockpot token revoke Claude'))
    .action((wanted: string, options: TargetOptions) =>
      withTarget(options, async (target) => {
        const tokens = await listTokens(target)
        const { id, name } = pick(tokens, wanted)
        await target.call('DELETE', `/api/tokens/${encodeURIComponent(id)}`)
        console.log(oneLine(`Revoked ${name} (${id}).`))
        for (const made of tokens.filter((token) => token.id !== id && token.ends_with.includes(id)))
          console.log(oneLine(`${made.name} (${made.id}) was made with it, and has ended too.`))
      }),
    )
}

function listTokens(target: Target): Promise<PrincipalInfo[]> {
  return target.list('/api/tokens', 'tokens')
}

function pick(tokens: PrincipalInfo[], wanted: string): PrincipalInfo {
  const named = tokens.filter(({ name }) => name === wanted)
  const token = tokens.find(({ id }) => id === wanted) ?? (named.length === 1 ? named[0] : undefined)
  if (token) return token
  if (named.length === 0) {
    throw new StockpotError('not_found', `No token has the id or name ${quote(wanted)}. See \`stockpot token list\`.`)
  }
  const ids = named.map(({ id }) => id).join(', ')
  throw new StockpotError('conflict', `${named.length} tokens are named ${quote(wanted)}. Give one of the ids: ${ids}.`)
}
