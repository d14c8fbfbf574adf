export type MeasureName =
  | 'mg'
  | 'g'
  | 'dag'
  | 'hg'
  | 'kg'
  | 'oz'
  | 'lb'
  | 'ml'
  | 'cl'
  | 'dl'
  | 'l'
  | 'tsp'
  | 'tbsp'
  | 'floz'
  | 'cup'
  | 'pint'
  | 'quart'
  | 'gallon'
  | 'mm'
  | 'cm'
  | 'inch'

export type TimeName = 'second' | 'minute' | 'hour' | 'day' | 'week'

/**
 * What recipes in one language are made of. Each string is a list with commas between its entries, and `/` joins the
 * forms of one word: `one/many`, or `one/few/many/fraction` where the language has those. Letter case, dots and spaces
 * do not count, so `c à s` is also `C.à.s.` and `càs`. The full names of grams, litres and times come from `Intl`.
 */
export interface Language {
  tag: string
  measures: Partial<Record<MeasureName | TimeName, string>>
  /** Units of which one buys whole ones: a tin, a clove. */
  counts: string
  /** Units that say no more than a bare number does: `2 Stück`. */
  pieces: string
  /** Units of no exact size: a pinch, a glass. */
  portions: string
  /** Those of `portions` that are measured out, so that one of them scales like any number: a glass. */
  vessels?: string
  /** The words for 2, 3 and so on, in order. */
  numbers: string
  /** Words for other numbers, by their value. */
  otherNumbers: Record<number, string>
  /** The words for 20, 30 and so on, and for 100, 200 and so on, in order. */
  tens?: string
  hundreds?: string
  /** The words for a third, a quarter and an eighth, in that order. */
  parts?: string
  /** A half that follows its whole number with no word between: `iki buçuk`. */
  halfAfter?: string
  /** `a` and `one`. Apart from the numbers, because `a pinch` is no amount to scale. */
  one: string
  dozen?: string
  /** Between a whole number and its fraction, and between the parts of one amount. */
  and: string
  /** Between an amount and what is taken from it. */
  minus?: string
  /** Between the ends of a range. */
  to: string
  /** Before a range: `between 2 and 3`, `de 2 a 3`. */
  between?: string
  or: string
  /** Between a unit and the name. */
  of?: string
  the?: string
  about: string
  /** Stand for an amount without giving one: `a few`. */
  some: string
  /** Say that a step takes only a part of an ingredient: `the rest`. */
  part: string
  /** Those of `part` that mean all that is left. */
  rest?: string
  /** Says that an amount is for each of several foods. */
  each?: string
  per: string
  sizes: string
  /** What the cook does to a food, and so no other thing to buy: `melted`. */
  states: string
  /** Start the remarks after a name: `to taste`. */
  remarks: string
  /** What is taken from a fruit: `juice`. */
  extracts: string
  servings: string
  degrees: string
  /** Before, and after, degrees that are a difference: `by 25°F`, `20°C lower`. */
  by?: string
  warmerOrCooler?: string
  /** Verbs after which degrees are a difference: `reduce the heat 25°F`. */
  changes?: string
  /** Beside the degrees for a fan oven, which often name no scale. */
  fan?: string
  /** After a measure that is for all of some counted things, and not for each. */
  inAll?: string
  /** Water from the tap. States are understood. */
  water: string
  /** Common foods, by which a list's language is told, with their plurals where no rule gives them. */
  foods: string
  /** Plurals that are another thing to buy than their singular: `peppers`. */
  otherPlurals?: string
  /** Whether a name starts with its noun, as `huile d'olive` does. */
  nounFirst?: boolean
  /** Whether people write `2/3` for two or three. */
  slashForRange?: boolean
  /** Whether people say `three four` for three or four. */
  pairForRange?: boolean
  /** Whether a unit may stand before its number: `g 200`. */
  unitFirst?: boolean
  /** Starts of names that only look as if they began with a unit, a size or a state: `pound cake`. */
  names?: string
  /** Words that describe a food and cannot be one, so a comma after them ends no name: `boneless`. */
  adjectives?: string
  /** Words that leave a food the usual one of its kind: `granulated` sugar is what a step means by sugar. */
  usual?: string
  /** Counts that may follow the name: `3 garlic cloves`. */
  countsAfter?: string
  /** Last words of a name that a step may leave out: `vanilla` for `vanilla extract`. */
  omitted?: string
  /** Words that make another thing of the food before them: `egg mixture`. */
  products?: string
  /** Words that make another thing of the food after them: `pasta water`. */
  varieties?: string
  /** General words that a step may use for these foods. */
  kinds?: Record<string, string>
}
