import { printNumber, type RecipeIngredient } from '@stockpot/cooklang'
import type { VNode } from 'preact'
import { withQuery } from '../connection/api.ts'
import { linkedFile } from '../markdown/targets.ts'
import { hrefOf } from '../shell/router.ts'
import { progressOf, recordProgress } from './progress.ts'
import { ingredientKeys, type ShownRecipe } from './shown.ts'

export function Unscaled(): VNode {
  return <span class="tick-flag"> not scaled</span>
}

function IngredientText({ ingredient, recipe }: { ingredient: RecipeIngredient; recipe: ShownRecipe }): VNode {
  const { name, quantity, unit, note, optional, reference, unscaled } = ingredient
  // A recipe that is used with no amount is made once for each batch of this one.
  const batches = reference !== null && recipe.scale !== 1 ? `× ${printNumber(recipe.scale, false)}` : ''
  const amount = ingredient.amount || batches
  const make = /^\p{N}/u.test(String(quantity)) ? `${quantity} ${unit ?? ''}`.trim() : recipe.scale
  const used = reference === null ? undefined : linkedFile({ kind: 'recipe', target: reference }, recipe.path)
  const aside = [note, optional && 'optional'].filter(Boolean).join(', ')
  return (
    <>
      <span class="tick-name">
        {used ? <a href={withQuery(hrefOf(used), { make })}>{name}</a> : name}
        {aside && <span class="soft">, {aside}</span>}
        {unscaled && <Unscaled />}
      </span>{' '}
      {amount && <strong class="tick-amount">{amount}</strong>}
    </>
  )
}

export function Ingredients({ recipe, ticking }: { recipe: ShownRecipe; ticking: boolean }): VNode {
  const keys = ingredientKeys(recipe.ingredients)
  const ticked = new Set(progressOf(recipe.id).ticked)
  const toggle = (key: string): void => {
    if (!ticked.delete(key)) ticked.add(key)
    recordProgress(recipe.id, { ticked: [...ticked] })
  }
  return (
    <ul class="ticks">
      {recipe.ingredients.map((ingredient, index) => {
        const key = keys[index] as string
        const text = <IngredientText ingredient={ingredient} recipe={recipe} />
        return (
          <li key={key}>
            {ticking ? (
              <label class="tick">
                <input type="checkbox" checked={ticked.has(key)} onChange={() => toggle(key)} />
                {text}
              </label>
            ) : (
              <span class="tick">{text}</span>
            )}
          </li>
        )
      })}
    </ul>
  )
}
