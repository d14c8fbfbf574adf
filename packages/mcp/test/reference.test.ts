import { expect, test } from 'vitest'
import { PAGE_CHARS } from '../src/paging.ts'
import { tools } from '../src/tools.ts'

const FAILURE_FIELDS = ['error', 'details']

/** Keeps globs, marks and Cooklang from being read as Markdown. */
const escaped = (text) => text.replace(/[\\*[|~]/g, '\\$&')

function typeOf({ type, enum: values, items }) {
  if (values) return values.map((value) => `\`${value}\``).join(', ')
  return type === 'array' ? `list of ${items.type}s` : type
}

function argumentRows({ properties, required = [] }, prefix = '') {
  return Object.entries(properties).flatMap(([name, schema]) => {
    const absent = required.includes(name) ? 'required' : schema.default === undefined ? '' : `\`${schema.default}\``
    const row = `| \`${prefix}${name}\` | ${typeOf(schema)} | ${absent} | ${escaped(schema.description)} |`
    return [row, ...(schema.items?.properties ? argumentRows(schema.items, `${name}[].`) : [])]
  })
}

function resultTable({ properties }) {
  const fields = Object.entries(properties).filter(([name]) => !FAILURE_FIELDS.includes(name))
  const rows = fields.map(([name, schema]) => `| \`${name}\` | ${typeOf(schema)} | ${escaped(schema.description)} |`)
  return ['', '| result | type | meaning |', '|---|---|---|', ...rows]
}

function section({ scope, listing: { name, description, inputSchema, outputSchema, annotations } }) {
  const kind = annotations.readOnlyHint ? ' Read-only.' : annotations.destructiveHint ? ' Destructive.' : ''
  const table = ['| argument | type | default | meaning |', '|---|---|---|---|', ...argumentRows(inputSchema)]
  const result = outputSchema ? resultTable(outputSchema) : []
  return [`## ${name}`, '', `Needs \`${scope}\`.${kind}`, '', escaped(description), '', ...table, ...result].join('\n')
}

test('docs/tools.md is what the schemas say', async () => {
  const page = `<!-- Generated from the tools' schemas. To renew it: npx vitest run packages/mcp/test/reference --update -->
# MCP tools

The descriptions here are the ones that a model is given. [Connecting agents](agents.md) has the set-up and the rules.

- A failure is a result with \`isError\`, whose text says what to do next.
- The document tools answer in text: the answer is the first block, and any notes are the second. No answer is
  over ${PAGE_CHARS.toLocaleString('en')} characters, structured content included, and one that has more says how to get it.
- The tools that have a table of results answer with \`structuredContent\`, and the same JSON as text. A table names the
  main fields. Their failures are \`{success: false, error, details}\`, with the advice in \`details.message\`.
- Past the size of a page, \`shopping_list\` gives \`next_offset\`, and \`recipe_get\` leaves out its largest fields.
- Numbers, booleans and lists may be sent as strings, and \`null\` counts as left out. An unknown argument is refused.

${tools.map(section).join('\n\n')}
`
  await expect(page).toMatchFileSnapshot('../../../docs/tools.md')
})
