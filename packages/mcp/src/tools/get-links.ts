import { filePath } from '../fields.ts'
import { pageOfLines, skippedLines } from '../paging.ts'
import { textTool } from '../tool.ts'

export const getLinks = textTool({
  name: 'get_links',
  title: "List a document's links",
  description: `Lists the documents that link to this one (backlinks), the files that it links to (forward links), and its links that lead nowhere (unresolved). Links are [[wikilinks]], Markdown links and recipe references such as @./sauces/Pesto{}.`,
  scope: 'recipes:read',
  input: { file_path: filePath, offset: skippedLines },
  async run({ file_path, offset }, { library, principal }) {
    const { backlinks, forward, unresolved, truncated } = await library.queries.links(principal, file_path)
    const lines = [
      ...section('Backlinks:', backlinks),
      ...section('Forward links:', forward),
      ...(unresolved.length > 0 ? section('Unresolved:', unresolved) : []),
      ...(truncated ? ['There are more links than can be listed. Use grep to find a particular one.'] : []),
    ]
    return pageOfLines(lines, offset)
  },
})

function section(heading: string, paths: readonly string[]): string[] {
  return [heading, ...(paths.length > 0 ? paths : ['(none)']).map((path) => `- ${path}`)]
}
