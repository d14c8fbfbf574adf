import {
  checkLimit,
  decodeFile,
  extensionOf,
  folderOf,
  isImagePath,
  isInside,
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
import { doubtsAbout, type Found } from './found.ts'
import { decodePage, recipesInPage } from './page.ts'
import { type Picture, pictureIn } from './pictures.ts'
import { recipesInJson } from './recognise.ts'
import type { ImportProblem } from './report.ts'
import { titleOf, writeCooklang } from './write.ts'

export interface ConvertedRecipe {
  title: string
  text: string
  image?: Picture
  /** Where a picture can be fetched, the best first. `image` is then only a thumbnail, for when none can. */
  imageLinks?: string[]
  /** Its group, in a Mealie backup that holds several. */
  group?: string
}

export interface Conversion {
  recipes: ConvertedRecipe[]
  problems: ImportProblem[]
}

/** A page that was fetched. */
export interface WebPage {
  url: string
  contentType?: string
  bytes: Uint8Array
}

/** JSON takes several times its size in memory once it is parsed. */
const heapPerJsonByte = 8
/** Keys that tell a damaged export from any other JSON that does not parse. */
const exportKeys = /"(recipeIngredient|recipe_ingredient|recipes_ingredients|working_time|photo_data)"/
/** Tandoor puts a zip for each recipe in a zip, which someone may zip again. */
const mostNesting = 3

export async function runConversion(
  name: string,
  bytes: Uint8Array | Blob,
  limits: Limits,
): Promise<Conversion | undefined> {
  const run = startRun(name, limits)
  await attempt(run, name, () => convertFile(run, name, bytes, 0, async () => undefined))
  const { recipes, problems } = run
  if (run.found > 0) return { recipes, problems }
  if (![...paprika, ...pages].includes(extensionOf(name)) && !run.unread) return undefined
  return { recipes, problems: problems.length > 0 ? problems : [{ name, message: 'It holds no recipes.' }] }
}

export async function runPageConversion({ url, contentType, bytes }: WebPage, limits: Limits): Promise<Conversion> {
  const run = startRun(url, limits)
  const text = decodePage(bytes, contentType)
  const find = (): Found[] =>
    /json/i.test(contentType ?? '') ? recipesInJson(JSON.parse(text)) : recipesInPage(text, url)
  await attempt(run, url, async () => convertFound(run, url, find(), async () => undefined))
  return { recipes: run.recipes, problems: run.problems }
}

function startRun(name: string, limits: Limits): ConversionRun {
  return { recipes: [], problems: [], found: 0, written: 0, limits, unpacker: new Unpacker(quote(name), limits) }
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
  const size = file instanceof Blob ? file.size : file.length
  // A Mealie backup has all its recipes in this one file.
  if (nameOf(name) === 'database.json')
    checkLimit(run.limits, 'workerMemoryBytes', size * heapPerJsonByte, 'The memory that it takes to read, in bytes')
  else checkLimit(run.limits, 'attachmentBytes', size, 'Its size in bytes')
  const bytes = await bytesOf(file)
  const unpacked = isGzip(bytes) ? await run.unpacker.gunzip(bytes) : bytes
  if (pages.includes(extensionOf(name)))
    return convertFound(run, name, recipesInPage(decodePage(unpacked)), findPicture)
  const text = decodeFile(unpacked)?.text
  if (text === undefined) throw new StockpotError('invalid', `It cannot be read: ${whyNotText(unpacked)}.`)
  return convertFound(run, name, recipesInJson(parseJson(run, text)), findPicture)
}

async function convertFound(
  run: ConversionRun,
  name: string,
  found: Found[],
  findPicture: PictureFinder,
): Promise<void> {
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
  const report = (message: string): number => run.problems.push({ name: title, message, warning: true })
  const text = writeCooklang(draft)
  // Recipes can share text by reference, so what is written may be far more than what was unpacked.
  run.written += text.length
  checkLimit(run.limits, 'importUnpackedBytes', run.written, 'The text of the converted recipes')
  const bytes = draft.picture ?? (await attempt(run, title, () => findPicture(found)))
  const image = bytes && pictureIn(bytes)
  // A picture that lies beside the recipe is the one that its link led to.
  const imageLinks = image && !draft.picture ? [] : (draft.pictureLinks ?? []).filter((link) => /^https?:/i.test(link))
  const { group } = found
  run.recipes.push({
    title,
    text,
    ...(image && { image }),
    ...(imageLinks.length > 0 && { imageLinks }),
    ...(group && { group }),
  })
  if (bytes && !image) report('Its picture is damaged or of an unknown kind, and was left out.')
  if (text.length > mostRecipeChars || tooMuchWork(text.split('\n'))) {
    report('It is whole, but too large to read as Cooklang, so it is shown as text. Split it into several.')
  }
  for (const message of [...doubtsAbout(draft), ...(draft.leftOut ?? [])]) report(message)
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
  const database = entries.find(({ path }) => nameOf(path) === 'database.json')
  // The rest of a Mealie backup is the server's own: keys, avatars, templates and earlier exports.
  const isServerFile = ({ path }: Entry): boolean =>
    database !== undefined && isInside(path, joinPath(folderOf(database.path), 'data'))
  for (const entry of entries.filter((entry) => inArchives.includes(extensionOf(entry.path)) && !isServerFile(entry))) {
    used.add(entry)
    const findPicture: PictureFinder = async ({ id }) => {
      // Where a Mealie backup, a Mealie export, Mealie's zip of one recipe, Tandoor and Nextcloud Cookbook keep it.
      const places = [
        `data/recipes/${id}/images/original`,
        'images/original',
        'original',
        'image',
        'full',
        stemOf(entry.path),
      ]
      const picture = places.map((place) => pictures.get(placeOf(entry.path, place))).find(Boolean)
      if (picture) used.add(picture)
      return picture?.read()
    }
    await attempt(run, entry.path, async () => convertFile(run, entry.path, await entry.read(), depth + 1, findPicture))
  }
  // Mealie and Nextcloud Cookbook keep smaller copies of each picture.
  const rest = entries.filter(
    (entry) => !used.has(entry) && !/^((min|tiny)-original|thumb\d*)\./.test(nameOf(entry.path)),
  )
  for (const { path } of rest.filter((entry) => !isServerFile(entry)))
    run.problems.push({ name: path, message: 'It is no recipe or main picture, and was left out.', warning: true })
  const assets = rest.filter((entry) => isServerFile(entry) && /\/recipes\/[^/]+\/assets\//.test(entry.path))
  if (database && assets.length > 0) {
    const message = `The files attached to its recipes (${assets.length}) were left out. They are under data/recipes in the backup.`
    run.problems.push({ name: database.path, message, warning: true })
  }
}

/** A name beside a file, without dashes, which Mealie's ids have in folder names and may lack in the database. */
function placeOf(beside: string, stem: string): string {
  return joinPath(folderOf(beside), stem).replaceAll('-', '').toLowerCase()
}
