// The common jobs, which a host offers to its person as commands.
import type { GetPromptResult, Prompt as Listing } from '@modelcontextprotocol/sdk/types.js'
import { hasScope, type Principal, quote, requireScope, type Scope, StockpotError } from '@stockpot/core'

interface Prompt extends Listing {
  scope: Scope
  /** What the model is asked to do. The arguments follow it, each under its name. */
  text: string
}

const prompts: readonly Prompt[] = [
  {
    name: 'what_to_cook',
    title: 'What can I cook?',
    description: 'Finds recipes in your library for what you have at home.',
    scope: 'recipes:read',
    arguments: [{ name: 'ingredients', description: 'What you have, such as "eggs, leeks, rice".', required: true }],
    text: 'Find what I can cook from my Stockpot library with the ingredients below. Use recipe_list. Name the best three, each with what I would still need, and show the first with recipe_get.',
  },
  {
    name: 'plan_meals',
    title: 'Plan meals',
    description: 'Chooses meals from your recipes, and adds up the shopping.',
    scope: 'recipes:read',
    arguments: [
      { name: 'meals', description: 'Which meals, such as "five dinners for two".', required: true },
      { name: 'wishes', description: 'A diet, a time limit, or things to use up.' },
    ],
    text: 'Plan the meals below from my Stockpot library. Choose them with recipe_list, and vary the main ingredients. Then call shopping_list once for all of them, with their servings. Give me the plan, and the list by aisle. If I want to keep it, propose it as a .menu file in plans/: a heading such as "== Monday (2026-03-09) ==" for each day, and under it a line such as "@./mains/Dal{4%servings}" for each recipe, with its path less .cook.',
  },
  {
    name: 'adapt_recipe',
    title: 'Adapt a recipe',
    description: 'Suggests a change to a recipe, for you to review.',
    scope: 'recipes:suggest',
    arguments: [
      { name: 'recipe', description: 'Its title or path.', required: true },
      { name: 'change', description: 'Such as "make it vegetarian".', required: true },
    ],
    text: 'Suggest the change below to this recipe in my Stockpot library. Find it with recipe_list, and read it. Make one change set with propose that covers all that the change touches: ingredients, steps, times, tags, and the title and file name if they would no longer be true. Leave the rest as it is written.',
  },
  {
    name: 'add_recipe',
    title: 'Add a recipe',
    description: 'Suggests a new recipe, from a link or from pasted text.',
    scope: 'recipes:suggest',
    arguments: [{ name: 'source', description: "The page's address, or the recipe's text.", required: true }],
    text: 'Add the recipe below to my Stockpot library with recipe_import, in the category that suits it best of those that recipe_list gives. Keep its amounts and its wording. Tell me of any line that could not be read.',
  },
  {
    name: 'revise_notes',
    title: 'Revise notes',
    description: 'Suggests one change across any number of notes, for you to review as a whole.',
    scope: 'recipes:suggest',
    arguments: [
      { name: 'change', description: 'Such as "rename the property status to stage".', required: true },
      { name: 'where', description: 'A note or a folder. Without it, the whole library.' },
    ],
    text: 'Suggest the change below in my Stockpot notes. Find the notes with grep or search, read them in one call, and make one change set with propose. Change nothing else in them.',
  },
  {
    name: 'follow_up',
    title: 'Follow up on suggestions',
    description: "Tells what became of the agent's suggestions, and revises those that were sent back.",
    scope: 'recipes:suggest',
    text: 'Call suggestions to see what became of your suggestions in Stockpot, and tell me briefly. Where a rejection gives a reason that asks for something else, read the document and suggest that. Do not repeat a suggestion that was rejected.',
  },
]

export function listPrompts(principal: Principal): Listing[] {
  return prompts.filter(({ scope }) => hasScope(principal, scope)).map(({ scope, text, ...listing }) => listing)
}

export function getPrompt(principal: Principal, name: string, given: Record<string, string> = {}): GetPromptResult {
  const prompt = prompts.find((one) => one.name === name)
  if (!prompt) {
    const names = listPrompts(principal).map((one) => one.name)
    throw new StockpotError('invalid', `There is no prompt ${quote(name)}. Use one of: ${names.join(', ')}.`)
  }
  requireScope(principal, prompt.scope)
  const lines = (prompt.arguments ?? []).flatMap((argument) => {
    const value = given[argument.name]?.trim()
    if (value) return `${argument.name}: ${value}`
    if (argument.required) throw new StockpotError('invalid', `${name} needs ${argument.name}. ${argument.description}`)
    return []
  })
  const text = [prompt.text, ...lines].join('\n\n')
  return { description: prompt.description, messages: [{ role: 'user', content: { type: 'text', text } }] }
}
