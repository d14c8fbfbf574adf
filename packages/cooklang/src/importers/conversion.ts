import {
  checkLimit,
  decodeFile,
  extensionOf,
  folderOf,
  isImagePath,
  isRefusal,
  joinPath,
  type Limits,
  messageOf,
  nameOf,
  quote,
  StockpotError,
  stemOf,
  whyNotText,
} from '@stockpot/core'
import { mostRecipeChars, tooMuchWork } from '../effort.ts'
import { type Entry, isGzip, isZip, Unpacker } from './archive.ts'
import { inArchives, pages, paprika } from './extensions.ts'
import { type Picture, pictureIn } from './pictures.ts'
import { type Found, recipesInJson, recipesInPage } from './recognise.ts'
import { titleOf, writeCooklang } from './write.ts'

export interface Conversion {
  recipes: { title: string; text: string; image?: Picture }[]
  /** What was not converted, or not wholly. `name` is the recipe, or the file inside the archive. */
  problems: { name: string; message: string }[]
}

/** Keys that tell a damaged export from any other JSON that does not parse. */
const exportKeys = /"(recipeIngredient|recipe_ingredient|recipes_ingredients|working_time|photo_data)"/
/** Tandoor puts a zip for each recipe in a zip, which someone may zip again. */
const mostNesting = 3

export async function runConversion(
  name: string,
  bytes: Uint8Array | Blob,
  limits: Limits,
): Promise<Conversion | undefined> {
  const run: ConversionRun = {
    recipes: [],
    problems: [],
    found: 0,
    written: 0,
    limits,
    unpacker: new Unpacker(quote(name), limits),
  }
  await attempt(run, name, () => convertFile(run, name, bytes, 0, async () => undefined))
  const { recipes, problems } = run
  if (run.found > 0) return { recipes, problems }
  if (!paprika.includes(extensionOf(name)) && !run.unread) return undefined
  return { recipes, problems: problems.length > 0 ? problems : [{ name, message: 'It holds no recipes.' }] }
}

interface ConversionRun extends Conversion {
  found: number
  written: number
  /** Something was too large or too damaged to look into, so the file may well be an export. */
  unread?: true
  limits: Limits
  unpacker: Unpacker
}

type PictureFinder = (recipe: Found) => Promise<Uint8Array | undefined>

/** A failure becomes a problem, and the rest goes on. Only the limit on the whole import ends it. */
async function attempt<T>(run: ConversionRun, name: string, work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work()
  } catch (error) {
    if (isRefusal(error) && error.details?.limit === 'importUnpackedBytes') throw error
    if (isRefusal(error, 'too_large')) run.unread = true
    const damaged = `It is damaged or incomplete: ${quote(messageOf(error))}. Export it again.`
    run.problems.push({ name, message: isRefusal(error) ? error.message : damaged })
    return undefined
  }
}

async function convertFile(
  run: ConversionRun,
  name: string,
  file: Uint8Array | Blob,
  depth: number,
  findPicture: PictureFinder,
): Promise<void> {
  if (isZip(await bytesOf(file instanceof Blob ? file.slice(0, 2) : file))) return convertArchive(run, file, depth)
  // Parsed JSON takes many times its size in memory.
  checkLimit(run.limits, 'attachmentBytes', file instanceof Blob ? file.size : file.length, 'Its size in bytes')
  const bytes = await bytesOf(file)
  const unpacked = isGzip(bytes) ? await run.unpacker.gunzip(bytes) : bytes
  const text = decodeFile(unpacked)?.text
  if (text === undefined) throw new StockpotError('invalid', `It cannot be read: ${whyNotText(unpacked)}.`)
  const found = pages.includes(extensionOf(name)) ? recipesInPage(text) : recipesInJson(parseJson(run, text))
  if (found.length === 0) run.problems.push({ name, message: 'It holds no recipe in a known format.' })
  run.found += found.length
  for (const recipe of found) {
    await attempt(run, recipe.name || name, () => convertRecipe(run, recipe, findPicture))
  }
}

async function bytesOf(file: Uint8Array | Blob): Promise<Uint8Array> {
  return file instanceof Blob ? new Uint8Array(await file.arrayBuffer()) : file
}

function parseJson(run: ConversionRun, text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    if (exportKeys.test(text)) run.unread = true
    throw error
  }
}

async function convertRecipe(run: ConversionRun, found: Found, findPicture: PictureFinder): Promise<void> {
  const draft = found.read()
  const title = titleOf(draft)
  const report = (message: string): number => run.problems.push({ name: title, message })
  const text = writeCooklang(draft)
  // Recipes can share text by reference, so what is written may be far more than what was unpacked.
  run.written += text.length
  checkLimit(run.limits, 'importUnpackedBytes', run.written, 'The text of the converted recipes')
  const bytes = draft.picture ?? (await attempt(run, title, () => findPicture(found)))
  const image = bytes && pictureIn(bytes)
  run.recipes.push({ title, text, ...(image && { image }) })
  if (bytes && !image) report('Its picture is damaged or of an unknown kind, and was left out.')
  if (text.length > mostRecipeChars || tooMuchWork(text.split('\n'))) {
    report('It is whole, but too large to read as Cooklang, so it is shown as text. Split it into several.')
  }
  for (const message of draft.leftOut ?? []) report(message)
}

async function convertArchive(run: ConversionRun, zip: Uint8Array | Blob, depth: number): Promise<void> {
  if (depth >= mostNesting) {
    throw new StockpotError('invalid', `It lies inside ${mostNesting} other archives. Unpack it, and import it alone.`)
  }
  const entries = await run.unpacker.entries(zip).catch((error) => {
    // A download that was cut short has lost its list of contents, which comes last.
    if (depth === 0) run.unread = true
    throw error
  })
  const used = new Set<Entry>()
  const images = entries.filter(({ path }) => isImagePath(path))
  const pictures = new Map(images.map((image) => [placeOf(image.path, stemOf(image.path)), image]))
  for (const entry of entries.filter(({ path }) => inArchives.includes(extensionOf(path)))) {
    used.add(entry)
    const findPicture: PictureFinder = async ({ id }) => {
      // Where a Mealie backup, a Mealie export, Mealie's zip of one recipe and Tandoor keep it.
      const places = [`data/recipes/${id}/images/original`, 'images/original', 'original', 'image', stemOf(entry.path)]
      const picture = places.map((place) => pictures.get(placeOf(entry.path, place))).find(Boolean)
      if (picture) used.add(picture)
      return picture?.read()
    }
    await attempt(run, entry.path, async () => convertFile(run, entry.path, await entry.read(), depth + 1, findPicture))
  }
  // Mealie keeps two smaller copies of each picture.
  const rest = entries.filter((entry) => !used.has(entry) && !/^(min|tiny)-original\./.test(nameOf(entry.path)))
  for (const { path } of rest)
    run.problems.push({ name: path, message: 'It is no recipe or main picture, and was left out.' })
}

/** A name beside a file, without dashes, which Mealie's ids have in folder names and may lack in the database. */
function placeOf(beside: string, stem: string): string {
  return joinPath(folderOf(beside), stem).replaceAll('-', '').toLowerCase()
}
