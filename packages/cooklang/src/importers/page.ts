// A web page's recipes: from its JSON-LD, else its microdata, else the text that it shows.
import { jsonrepair } from 'jsonrepair'
import { stepsIn } from './draft.ts'
import { type Found, type FoundDraft, hasSteps } from './found.ts'
import { type Page, readHtml } from './html.ts'
import { ingredientsIn } from './ingredient-lines.ts'
import { partsInText } from './page-text.ts'
import { recipesInJson } from './recognise.ts'
import { hasType } from './schema-org.ts'

/** Repairing takes far longer than parsing. */
const mostRepairedChars = 500_000

/** `url` is where the page was fetched, if it was. */
export function recipesInPage(html: string, url?: string): Found[] {
  const page = readHtml(html, 'ignored')
  // Plugins often print the same script twice.
  const linked = recipesInJson([...new Set(page.scripts)].map(parseScript), page.language)
  const marked = recipesInJson(
    page.items.filter((item) => hasType(item, 'Recipe')),
    page.language,
  )
  const drafts = [...linked, ...marked].map(({ read }) => read())
  // Teasers for other recipes do not count.
  const whole = [drafts.slice(0, linked.length), drafts.slice(linked.length)].map((some) => some.filter(isWhole))
  const recipes = distinct(whole.find((some) => some.length > 0) ?? completed(drafts, page))
  return recipes.map((draft) => {
    const placed = withPageFacts(draft, page, url)
    return { name: placed.title, id: '', read: () => placed }
  })
}

const isWhole = (draft: FoundDraft): boolean => draft.ingredients.length > 0 && hasSteps(draft)
const sizeOf = ({ ingredients, steps }: FoundDraft): number => ingredients.length + steps.length

/** Two plugins may each describe the one recipe. The fuller description counts. */
function distinct(drafts: FoundDraft[]): FoundDraft[] {
  const byTitle = new Map<string, FoundDraft>()
  for (const draft of drafts) {
    const key = draft.title.toLowerCase()
    const known = byTitle.get(key)
    if (!known || sizeOf(draft) > sizeOf(known)) byTitle.set(key, draft)
  }
  return [...byTitle.values()]
}

/** The page's one recipe, with each part that its data lacks taken from its other data, or from its text. */
function completed(drafts: FoundDraft[], page: Page): FoundDraft[] {
  const [fullest] = drafts.toSorted((a, b) => sizeOf(b) - sizeOf(a))
  const draft: FoundDraft = { title: '', metadata: {}, tags: [], ingredients: [], steps: [], notes: [], ...fullest }
  const same = drafts.filter(({ title }) => title === '' || title === draft.title)
  draft.ingredients = same.find(({ ingredients }) => ingredients.length > 0)?.ingredients ?? []
  draft.steps = same.find(hasSteps)?.steps ?? []
  const shown = partsInText(page.lines)
  const guessed: string[] = []
  if (draft.ingredients.length === 0 && shown.ingredients.length > 0) {
    draft.ingredients = ingredientsIn(shown.ingredients, draft.language ?? page.language)
    guessed.push('ingredients')
  }
  if (!hasSteps(draft) && shown.steps.length > 0) {
    draft.steps = stepsIn(shown.steps.join('\n'))
    guessed.push('steps')
  }
  draft.metadata = { ...draft.metadata, servings: draft.metadata.servings || shown.servings }
  if (guessed.length > 0)
    draft.doubts = [`Its ${guessed.join(' and ')} were picked out of the page's text. Compare them with the page.`]
  // A page that does not call itself a recipe must look like a whole one.
  return (fullest ? sizeOf(draft) > 0 : isWhole(draft)) ? [draft] : []
}

function withPageFacts(draft: FoundDraft, { meta, lines, language }: Page, url: string | undefined): FoundDraft {
  const base =
    url ?? [draft.metadata.source, meta.get('canonical'), meta.get('og:url')].find((link) => webAddress(link))
  const links = draft.picture ? [] : [...(draft.pictureLinks ?? []).slice(0, 2), meta.get('og:image')]
  const pictureLinks = [...new Set(links.flatMap((link) => webAddress(link, base) ?? []))]
  const heading = lines.find(({ block }) => block.tag === 'h1')?.text
  return {
    ...draft,
    title: draft.title || heading || meta.get('og:title') || meta.get('title') || '',
    language: draft.language || language,
    metadata: { ...draft.metadata, source: base ?? draft.metadata.source ?? '', image: pictureLinks[0] ?? '' },
    pictureLinks,
  }
}

function webAddress(link: string | undefined, base?: string): string | undefined {
  const url = link && URL.canParse(link, base) ? new URL(link, base) : undefined
  return url && /^https?:$/.test(url.protocol) ? url.href : undefined
}

/** Pages wrap their JSON in comments, and write it by hand. Any other script may still hold the recipe. */
function parseScript(script: string): unknown {
  const bare = script.replace(/<!\[CDATA\[|\]\]>/g, '')
  const json = bare
    .slice(bare.search(/[[{]/), Math.max(bare.lastIndexOf('}'), bare.lastIndexOf(']')) + 1)
    .replace(/\p{Cc}/gu, ' ')
  const isRepairable = json.length <= mostRepairedChars && /recipe/i.test(json)
  const unescaped = (): string => (json.includes('"') ? json : readHtml(json, 'kept').text)
  // The last is for several objects in one script, with commas between them.
  const repairs = [() => jsonrepair(unescaped()), () => jsonrepair(`[${json}]`)]
  for (const spelling of [() => json, ...(isRepairable ? repairs : [])]) {
    try {
      return JSON.parse(spelling())
    } catch {
      // The next spelling may parse.
    }
  }
  return undefined
}

/** A page's text, in the encoding that its BOM, its server or its own head declares. */
export function decodePage(bytes: Uint8Array, contentType = ''): string {
  const head = String.fromCharCode(...bytes.subarray(0, 4096))
  const marked = head.startsWith('\xFF\xFE') ? 'utf-16le' : head.startsWith('\xFE\xFF') ? 'utf-16be' : undefined
  const declared = [contentType, head].map((text) => /charset\s*=\s*["']?([\w-]+)/i.exec(text)?.[1])
  // Strict UTF-8 comes first: other text is hardly ever valid as that, and a browser saves in it whatever the head says.
  for (const encoding of [marked, 'utf-8', ...declared]) {
    try {
      if (encoding) return new TextDecoder(encoding, { fatal: true }).decode(bytes)
    } catch {
      // The next encoding may fit.
    }
  }
  return new TextDecoder(declared.some((name) => /^utf-?8$/i.test(name ?? '')) ? 'utf-8' : 'windows-1252').decode(bytes)
}
