export { keyIn, readAisles } from './aisles.ts'
export { type Cooklang, createCooklang } from './cooklang.ts'
export { secondsOfText } from './durations.ts'
export { asComponent, asWords, type ComponentKind, withAmount } from './editing/components.ts'
export { type RecipeFields, readFields, writeField } from './editing/fields.ts'
export { recipeEffects } from './effects.ts'
export type { Conversion, ConvertedRecipe, WebPage } from './importers/conversion.ts'
export { convertPage, convertRecipes, isPageName, mayHoldRecipes } from './importers/convert.ts'
export { type Picture, pictureIn } from './importers/pictures.ts'
export type { ImportedFile, ImportProblem, ImportReport } from './importers/report.ts'
export { convertText, type TextConversion } from './importers/text.ts'
export { type LineRole, lineRoles, type TextLine } from './importers/text-lines.ts'
export { yamlFault } from './metadata.ts'
export { plainText } from './plain-text.ts'
export { printNumber } from './print-number.ts'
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
export { applyChange, type ShoppingChange, undoOf } from './week/changes.ts'
export {
  type Dish,
  type Dishes,
  keyOfFile,
  needsOf,
  portionsOf,
  recipeEntry,
  type ShoppingEntry,
  servingsOf,
} from './week/entries.ts'
export { itemLine, readList, referenceLine } from './week/list-file.ts'
export {
  compareMenus,
  type DayChange,
  daysAfter,
  describeEntry,
  isOn,
  MEALS,
  type MenuDay,
  type MenuEntry,
  type MenuRecipe,
  newMenu,
  QUEUE,
  readMenu,
  recipesIn,
} from './week/menu.ts'
export { addToMenu, freeLine, moveInMenu, recipeLine, removeFromMenu, setMenuServings } from './week/menu-edits.ts'
export { missingFrom, type PantryItem, readPantry } from './week/pantry.ts'
export {
  listPathIn,
  type ShoppingContext,
  type ShoppingSources,
  type ShoppingTexts,
  type StoredItem,
  type StoredList,
  shoppingFiles,
  storedList,
} from './week/stored-list.ts'
