export { type Cooklang, createCooklang } from './cooklang.ts'
export { recipeEffects } from './effects.ts'
export { mostRecipeChars } from './effort.ts'
export type { Conversion, ConvertedRecipe, WebPage } from './importers/conversion.ts'
export { convertPage, convertRecipes, isPageName, mayHoldRecipes } from './importers/convert.ts'
export { type Picture, pictureIn } from './importers/pictures.ts'
export type { ImportedFile, ImportProblem, ImportReport } from './importers/report.ts'
export { convertText, type TextConversion } from './importers/text.ts'
export { type LineRole, lineRoles, type TextLine } from './importers/text-lines.ts'
export { yamlFault } from './metadata.ts'
export { printNumber } from './numbers.ts'
export { plainText } from './plain-text.ts'
export {
  describeProblem,
  errorsOf,
  type ParsedRecipe,
  presentRecipe,
  type RecipeContent,
  type RecipeIngredient,
  type RecipeNote,
  type StepPart,
} from './recipe.ts'
export { servingsToMake } from './references.ts'
export { type ShoppingItem, type ShoppingList, shoppingList } from './shopping.ts'
export { slugify } from './slug.ts'
export { type UnitSystem, unitSystems } from './unit-systems.ts'
export { newErrors } from './validation.ts'
