import { z } from 'zod'
import { textTool } from '../tool.ts'

export const withdraw = textTool({
  name: 'withdraw',
  title: 'Withdraw a suggestion',
  description: `Takes back one of your own pending suggestions, or all that is pending in a change set of yours, and leaves the text as it was. It is refused once someone has typed in a suggestion.`,
  scope: 'recipes:suggest',
  hints: { destructiveHint: false, idempotentHint: true },
  input: { id: z.string().describe('The id of the suggestion or the change set, from edit, propose or suggestions.') },
  async run({ id }, { library, principal }) {
    if (id.trim().startsWith('c')) {
      const set = await library.decisions.withdrawChangeSet(principal, id.trim())
      const decided = set.suggestions.filter(({ status }) => status !== 'withdrawn').length
      return {
        text: `Change set ${set.id} is withdrawn${decided > 0 ? `, but for ${decided} of its suggestions that are decided or in the trash` : ''}.`,
      }
    }
    const withdrawn = await library.decisions.withdraw(principal, id.trim())
    return {
      text: `Suggestion ${withdrawn.id} in ${withdrawn.path} is withdrawn${withdrawn.group ? ', with the rest of its move' : ''}.`,
    }
  },
})
