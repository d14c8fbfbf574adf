// The pages have no labels, so a rough rule judges each line. It shares no code and no word list with the importer.
const units = new Set(
  `g gr gram grams gramm gramme grammes gramas grama kg kilo mg ml cl dl l litre liter litro oz ounce ounces lb lbs pound
  pounds cup cups c tsp teaspoon teaspoons tbsp tbs tablespoon tablespoons pint pints quart quarts pinch pinches dash can
  cans tin tins jar bunch handful sprig sprigs slice slices package packet el tl esslöffel teelöffel prise prisen msp bund
  stück stk pck päckchen dose becher zehe zehen scheibe scheiben stange cuillère cuillères cuill cs cc càs càc pincée
  pincées gousse gousses sachet tranche tranches brin brins pièce unité cucharada cucharadas cucharadita cucharaditas taza
  tazas diente dientes pizca cucchiaio cucchiai cucchiaino cucchiaini spicchio spicchi pizzico bustina fette colher colheres
  xícara xícaras dente dentes lata unidade unidades pitada eetlepel eetlepels theelepel theelepels teen teentje teentjes
  snufje takjes msk tsk krm st spsk fed ss ts rkl kpl łyżka łyżki łyżek łyżeczka łyżeczki szklanka szklanki ząbki szt ks db
  ek tk dkg г гр кг мл л шт ст ч adet yemek çay 個 本 枚 大さじ 小さじ`.split(/\s+/),
)
const particle = /^(?:of|de|di|d['’]|du|des)(?: |(?<=['’]))/i
const number = /(?:\d+ ?)?[½⅓⅔¼¾⅛⅜⅝⅞]|(?:\d+[ -](?:and |& |i )?|\d+と)?\d+ ?[/⁄] ?\d+|\d*[.,]\d+|\d+/

function valueOfNumber(text) {
  const spaced = text.replace(/\p{No}/u, (glyph) => ` ${glyph.normalize('NFKD')}`)
  const [, whole = 0, above, below] = /^(?:(\d+)\D+?)??\s*(\d+) ?[/⁄] ?(\d+)$/.exec(spaced) ?? []
  if (below) return Number(whole) + above / below
  return Number(/^[1-9]\d?[.,]\d00$/.test(text) ? text.replace(/[.,]/, '') : text.replace(',', '.'))
}

const wordsOf = (text) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\u00AD/g, '')
    .match(/\p{L}+/gu) ?? []

/** Which of amount, unit and name is wrong in what was read of a line with a digit. Undefined if none is. */
export function faultIn(line, read) {
  if (!read) return 'lost'
  // A number in brackets or after a comma may be a remark, so only one before those must be the amount.
  const main = line.replace(/\([^()]*\)/g, ' ').split(/, |\(/)[0]
  const found = number.exec(main)
  if (found && !/^ ?%/.test(main.slice(found.index + found[0].length))) {
    const quantity =
      typeof read.quantity === 'string' ? valueOfNumber(number.exec(read.quantity)?.[0] ?? '') : read.quantity
    const expected = valueOfNumber(found[0])
    if (!(Math.abs(quantity - expected) <= expected / 100)) return 'amount'
    const [next] =
      /^(?: ?(?:[-–]|to|à|a|bis) ?[\d/.,½¼¾ ]+)? ?(\p{L}+)/u
        .exec(main.slice(found.index + found[0].length))
        ?.slice(1) ?? []
    if (units.has(next?.toLowerCase()) && wordsOf(main).length > 1 && !read.unit) return 'unit'
  }
  const name = wordsOf(read.name)
  const source = wordsOf(line).join('')
  const isClean =
    !/[()]|(?:^| )\p{N}[\p{N}.,/]*(?: |$)/u.test(read.name.replace(/\b(?:type?|tipo) \d+|\d+ ?%|\b00\b/gi, '')) &&
    !particle.test(read.name)
  const isFood =
    name.length > 0 && !(name.length > 1 && units.has(name[0])) && !/^(?:à|a) (?:soupe|café)/.test(read.name)
  return isClean && isFood && name.every((word) => source.includes(word)) ? undefined : 'name'
}
