export { type Cooklang, createCooklang } from './cooklang.ts'
export { recipeEffects } from './effects.ts'
export { mostRecipeChars } from './effort.ts'
export type { Conversion } from './importers/conversion.ts'
export { convertRecipes, mayHoldRecipes } from './importers/convert.ts'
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
export { type ShoppingItem, type ShoppingList, shoppingList } from './shopping.ts'
export { slugify } from './slug.ts'
export { newErrors } from './validation.ts'
