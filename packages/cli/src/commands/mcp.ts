import type { Scope } from '@stockpot/core'
import { Command, Option } from 'commander'
import { locationOf } from '../local/locations.ts'
import { agentOn } from '../mcp/agent.ts'
import { bridge } from '../mcp/bridge.ts'
import { addTargetOptions, examples, type TargetOptions } from '../options.ts'
import { withTarget } from '../target.ts'

export function mcpCommand(): Command {
  const scope = new Option('--scope <scope>', 'what the agent may do in a local store; a token brings its own')
    .choices(['recipes:read', 'recipes:suggest', 'recipes:write'])
    .default('recipes:suggest')
    .conflicts(['token', 'url'])
  return addTargetOptions(new Command('mcp').addOption(scope))
    .description('speak MCP over stdio, for clients that launch a program')
    .addHelpText(
      'after',
      examples(
        'claude mcp add stockpot -- stockpot mcp',
        'stockpot mcp --url https://recipes.example.com --token TOKEN',
      ),
    )
    .action((options: TargetOptions & { scope: Scope }) =>
      withTarget(options, (target) =>
        bridge(async (client) =>
          options.url || options.token ? target : agentOn(target, locationOf(options), client, options.scope),
        ),
      ),
    )
}
