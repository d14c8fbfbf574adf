import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { faultIn } from './rule.js'

const hasRecipe =
  /@type\\?["']\s*:\s*(?:\[[^\]]*)?\\?["'](?:https?:\/\/schema\.org\/)?Recipe\\?["']|itemtype=["']?[^"'>]*schema\.org\/Recipe\b/i

/** The first page of each site in recipe-scrapers' `tests/test_data`. Sites from n to z are held out. */
export async function measurePages(folder, heldOut, { convert, readLines }, count) {
  for (const site of readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    if (site.name.toLowerCase() >= 'n' !== heldOut) continue
    const page = readdirSync(join(folder, site.name))
      .sort()
      .find((name) => name.endsWith('.testhtml'))
    const fields = page && join(folder, site.name, page.replace(/testhtml$/, 'json'))
    if (!page || !existsSync(fields)) continue
    const bytes = readFileSync(join(folder, site.name, page))
    const { language, ingredients } = JSON.parse(readFileSync(fields, 'utf8'))
    const english = /^en/i.test(language ?? '')

    const { recipes, problems } = await convert('page.html', bytes)
    const [recipe] = recipes
    if (hasRecipe.test(bytes.toString())) count('Pages with a Recipe that convert', recipe, !recipe && site.name)
    if (!recipe) count('Pages that fail and say so', problems.length > 0, problems.length === 0 && site.name)
    for (const { text, parts } of english && recipe ? recipe.steps : []) {
      const left = text.startsWith('Have ready:')
      for (const { name } of parts.filter(({ type }) => type === 'ingredient')) {
        count('English ingredients left under "Have ready"', left, left && `${site.name} ${name}`)
      }
    }

    const lines = (Array.isArray(ingredients) && language ? ingredients : []).filter(
      (line) => /\p{L}/u.test(line) && !line.endsWith(':'),
    )
    const read = await readLines(lines, language)
    for (const [index, line] of lines.entries()) {
      if (!/\p{N}/u.test(line)) continue
      const fault = faultIn(line, read[index])
      const { amount, name, note } = read[index] ?? {}
      count(
        english ? 'English lines right' : 'Lines in other languages right',
        !fault,
        fault && `${fault}: ${line} → ${amount} | ${name} | ${note}`,
      )
    }
  }
}
