import { entriesOf } from './languages/lexicon.ts'
import { productKey, spellingKey } from './products.ts'

/**
 * Grams in a US cup, from the table WEIGHT of the USDA National Nutrient Database for Standard Reference (public
 * domain). The first column is the food's NDB number there. Liquids are left out: metric cooks measure them in ml.
 */
const table: [ndb: string, grams: number, names: string][] = [
  ['01001', 227, 'butter, salted butter'],
  ['01145', 227, 'unsalted butter'],
  ['01009', 113, 'shredded cheddar, shredded cheddar cheese, grated cheddar, grated cheddar cheese'],
  ['01017', 232, 'cream cheese'],
  ['01032', 100, 'grated parmesan, grated parmesan cheese'],
  ['01036', 246, 'ricotta, ricotta cheese'],
  ['01056', 230, 'sour cream'],
  ['01116', 245, 'yogurt, plain yogurt'],
  ['02047', 292, 'table salt'],
  ['08120', 81, 'oats, rolled oats, quick oats, old-fashioned oats'],
  ['09050', 148, 'blueberries, fresh blueberries'],
  ['09298', 145, 'raisins'],
  ['12061', 143, 'almonds, whole almonds'],
  ['12061', 92, 'sliced almonds'],
  ['12061', 108, 'slivered almonds'],
  ['12061', 95, 'ground almonds'],
  ['12142', 99, 'pecans, pecan halves'],
  ['12142', 109, 'chopped pecans'],
  ['12155', 100, 'walnuts, walnut halves'],
  ['12155', 117, 'chopped walnuts'],
  ['16069', 192, 'dried lentils, dry lentils'],
  ['16098', 258, 'peanut butter, smooth peanut butter, creamy peanut butter'],
  ['18079', 108, 'dry breadcrumbs, dried breadcrumbs, dry bread crumbs'],
  ['19080', 168, 'chocolate chips, semisweet chocolate chips, semi-sweet chocolate chips'],
  ['19165', 86, 'cocoa, cocoa powder, unsweetened cocoa powder'],
  ['19296', 339, 'honey'],
  ['19334', 220, 'brown sugar, light brown sugar, dark brown sugar'],
  ['19335', 200, 'sugar, white sugar, granulated sugar'],
  ['19336', 120, "powdered sugar, icing sugar, confectioners' sugar, confectioners sugar"],
  ['19336', 100, "sifted powdered sugar, sifted icing sugar, sifted confectioners' sugar"],
  ['20005', 200, 'pearl barley'],
  ['20012', 140, 'bulgur'],
  ['20022', 157, 'cornmeal, yellow cornmeal'],
  ['20027', 128, 'cornstarch, corn starch'],
  ['20028', 173, 'couscous'],
  ['20035', 170, 'quinoa'],
  ['20036', 185, 'brown rice'],
  ['20044', 185, 'rice, white rice, long-grain rice, long-grain white rice'],
  ['20061', 158, 'rice flour'],
  ['20064', 102, 'rye flour'],
  ['20066', 167, 'semolina'],
  ['20080', 120, 'whole wheat flour, wholemeal flour'],
  ['20081', 125, 'flour, all-purpose flour, plain flour, white flour, unbleached all-purpose flour'],
  ['20082', 125, 'self-rising flour, self-raising flour'],
  ['20083', 137, 'bread flour'],
  ['20084', 137, 'cake flour'],
]

let byName: Map<string, number> | undefined
/** States that change how much fits in a cup. */
const repacked = /\b(?:cooked|steamed|soaked|whipped|ground|crushed|chopped|sliced|grated|loosely|leftover)\b/i

/** Undefined for any food that is not just the one in the table: `almond flour` is no `flour`. */
export function gramsInCup(name: string, note: string | null): number | undefined {
  byName ??= new Map(
    table.flatMap(([, grams, names]) => entriesOf(names).map(([one = '']) => [spellingKey(one), grams])),
  )
  const prepared = (note ?? '').split(',').map((state) => byName?.get(spellingKey(`${state} ${name}`)))
  const exact = prepared.find(Boolean) ?? (repacked.test(note ?? '') ? undefined : byName.get(spellingKey(name)))
  return exact ?? (repacked.test(`${name} ${note}`) ? undefined : byName.get(productKey(name)))
}
