/** For each tool: what the assistant is doing, what it did, and what it could not do. */
const activities: Record<string, [running: string, done: string, failed: string]> = {
  read: ['Reading a document', 'Read a document', 'read a document'],
  glob: ['Looking through the files', 'Looked through the files', 'look through the files'],
  grep: ['Searching the text', 'Searched the text', 'search the text'],
  search: ['Searching the library', 'Searched the library', 'search the library'],
  get_links: ['Following links', 'Followed links', 'follow the links'],
  edit: ['Suggesting a change', 'Suggested a change', 'suggest a change'],
  propose: ['Suggesting changes', 'Suggested changes', 'suggest the changes'],
  suggestions: ['Checking suggestions', 'Checked suggestions', 'check the suggestions'],
  withdraw: ['Withdrawing a suggestion', 'Withdrew a suggestion', 'withdraw a suggestion'],
  comment: ['Writing a comment', 'Wrote a comment', 'write a comment'],
  threads: ['Reading comments', 'Read comments', 'read the comments'],
  wait: ['Checking for replies', 'Checked for replies', 'check for replies'],
  move: ['Moving a document', 'Moved a document', 'move a document'],
  recipe_list: ['Looking through the recipes', 'Looked through the recipes', 'list the recipes'],
  recipe_get: ['Reading a recipe', 'Read a recipe', 'read a recipe'],
  recipe_import: ['Importing a recipe', 'Suggested a new recipe', 'import the recipe'],
  recipe_create: ['Adding a recipe', 'Added a recipe', 'add a recipe'],
  recipe_update: ['Changing a recipe', 'Changed a recipe', 'change a recipe'],
  recipe_delete: ['Moving a recipe to the trash', 'Moved a recipe to the trash', 'delete a recipe'],
  shopping_list: ['Adding up the shopping', 'Added up the shopping', 'add up the shopping'],
}

export function activityOf(tool: string, status: 'running' | 'done' | 'failed'): string {
  const known = Object.hasOwn(activities, tool) ? activities[tool] : undefined
  const [running, done, failed] = known ?? [`Using ${tool}`, `Used ${tool}`, `use ${tool}`]
  return { running, done, failed: `Could not ${failed}` }[status]
}
