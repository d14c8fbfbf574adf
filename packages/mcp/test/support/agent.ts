import { onTestFinished } from 'vitest'
import { kitchen } from '../../../library/test/support/kitchen.ts'
import { connectSession } from '../../src/in-process.ts'

export const DAL = '---\ntitle: Dal\nservings: 2\n---\nSimmer @lentils{200%g} with @butter{30%g}.\n'

export function callerOf(client) {
  return async (name, input = {}) => {
    const { content, isError = false, structuredContent } = await client.callTool({ name, arguments: input })
    return { text: content[0].text, notes: content[1]?.text ?? '', isError, json: structuredContent }
  }
}

/** A library holding these files, and the SDK's client in a session on it. */
export async function agent(files = {}, scope = 'recipes:write', folders = undefined) {
  const place = await kitchen(files)
  const client = await connectSession(place.library, (await place.member('Robin', scope, folders)).principal)
  onTestFinished(() => client.close())
  // From here on the client checks structured results against the output schemas.
  const { tools } = await client.listTools()
  return { ...place, client, tools, call: callerOf(client) }
}
