// The words that people put above the parts of a recipe, and before its servings and times.
import { foldWords } from '@stockpot/core'

export type Part = 'ingredients' | 'steps' | 'notes'

const words: Record<Part, string> = {
  ingredients: `ingredients?|ingredients? list|(?:what )?you(?:'ll| will)? need|shopping list|zutaten|ingredientes|ingredienti
    |ingredienten|benodigdheden|wat heb je nodig|ingredienser|ainekset|ainesosat|hráefni|składniki|ингредиенты|продукты|состав
    |malzemeler|材料|食材|재료|hozzávalók|suroviny|ingredience|υλικά`,
  steps: `(?:cooking |recipe )?(?:method|directions?|instructions?|steps)|preparation|procedure|step by step|what to do
    |how to (?:make|cook|prepare|do)(?: it| this)?|to make|zubereitung|anleitung|so geht's|so wird's gemacht|étapes|réalisation
    |preparación|elaboración|instrucciones|pasos|preparazione|procedimento|istruzioni|modo de (?:preparo|fazer|preparação)
    |preparação|preparo|bereiding|bereidingswijze|werkwijze|gör så här|så (?:här )?gör du|tillagning|fremgangsmåde|fremgangsmåte
    |framgangsmåte|slik gjør du|sådan gør du|ohje|valmistus(?:ohje)?|aðferð|(?:sposób )?przygotowani[ea]|wykonanie
    |(?:способ )?приготовлени[ея]|hazırlanışı|yapılışı|作り方|手順|做法|만드는 법|elkészítés|postup|εκτέλεση`,
  notes: `(?:recipe |cook's |chef's )?(?:notes?|tips?)|variations?|storage|nutrition(?:al)?(?: facts| information| info)?|tipps?
    |hinweise?|notizen|astuces?|conseils?|notas?|consejos?|consigli|dicas?|uwagi|wskazówki|советы?|примечани[ея]|notlar
    |püf noktası|メモ|コツ|ポイント`,
}

const facts = {
  servings: `serves|servings?|makes|yields?|feeds|portions?|portionen|personen|personnes|raciones|porciones|porzioni|dosi
    |porções|rendimento|porties|portioner|porsjoner|annosta|porcje|порци[ий]|kişilik|porsiyon|人分|人前`,
  'prep time': 'prep(?:aration)?(?: time)?|vorbereitung(?:szeit)?|arbeitszeit|zubereitungszeit|temps de préparation',
  'cook time': '(?:cook(?:ing)?|bak(?:e|ing)) time|cook|kochzeit|backzeit|(?:temps de )?cuisson|cottura|cocción',
  time: 'total(?: time)?|time|ready in|takes|gesamtzeit|temps total|tiempo|tempo|tijd|tid|czas|время|süre|調理時間',
}
export type Fact = keyof typeof facts

const either = (list: string): string => `(?:${foldWords(list).replace(/\n\s*/g, '')})`
const people = `(?:${either(facts.servings)}|people|persons?|personas|persone|pessoas|personer|osob[ya]?|pers\\.?)`
const forSome = `(?:(?:for|fur|pour|para|per|voor|til|till|dla|na|на) )?\\d{1,3}(?: ?[-–] ?\\d{1,3})? ?`
const parts = Object.entries(words).map(([part, list]) => ({
  part: part as Part,
  pattern: new RegExp(`^${either(list)}(?: ?\\(.{0,40}\\)| ${forSome}.{0,20})?$`, 'u'),
}))
const labels = Object.entries(facts).map(([fact, list]) => ({
  fact: fact as Fact,
  pattern: new RegExp(`^${either(list)}$`, 'u'),
}))
const servingsLine = new RegExp(`^(?:${forSome}${people}|(?:for|fur|pour|para|per|voor) \\d{1,2})$`, 'u')

/** Without the signs, emoji and emphasis around it. */
function bare(text: string): string {
  return foldWords(text)
    .replaceAll('’', "'")
    .replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}\p{Mn})]+$|\p{Variation_Selector}/gu, '')
    .trim()
}

const groupHeading = new RegExp(
  `^${either(words.ingredients)} (?:for|fur|pour|para|per|voor|til|till|для) \\D{2,40}$`,
  'u',
)

/** `Ingredients for the filling`. */
export function namesGroup(line: string): boolean {
  return line.length <= 70 && groupHeading.test(bare(line))
}

/** The part that a line such as `Method:` or `Zutaten (für 4 Personen)` starts. */
export function partNamed(line: string): Part | undefined {
  if (line.length > 70) return undefined
  const text = bare(line)
  return namesGroup(line) ? 'ingredients' : parts.find(({ pattern }) => pattern.test(text))?.part
}

/** What `Serves 4`, `Pour 6 personnes` or `Prep: 10 min | Cook: 1 hour` says. Empty unless that is all the line says. */
export function factsIn(line: string): [Fact, string][] {
  if (line.length > 160) return []
  const pieces = line.split(/\s[|·•/–-]\s|[|;]|[,.] (?=\p{L})/u).filter((piece) => piece.trim() !== '')
  const found = pieces.flatMap((piece): [Fact, string][] => {
    const text = piece.trim().replace(/^[([]|[)\].]$/g, '')
    if (servingsLine.test(bare(text).replace(/\)$/, ''))) return [['servings', /\d.*/.exec(text)?.[0] ?? text]]
    const [, label = '', value = ''] = /^(\D+?)((?:about |(?:approx|ca|env)\.? )?\d.{0,40})$/.exec(text) ?? []
    const fact = labels.find(({ pattern }) => pattern.test(bare(label)))?.fact
    // "Cook 10 minutes" is a step.
    return fact && (bare(label) !== 'cook' || label.includes(':')) ? [[fact, value]] : []
  })
  return found.length === pieces.length ? found : []
}

/** The servings in a heading such as `Ingredients (serves 4)`. */
export function factsInHeading(line: string): [Fact, string][] {
  const text = line.normalize('NFKC')
  return factsIn(/\((.*)\)/.exec(text)?.[1] ?? /\S+ \d[^:*]*/.exec(text)?.[0] ?? '')
}
