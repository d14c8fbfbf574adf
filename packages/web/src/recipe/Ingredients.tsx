import type { RecipeIngredient } from '@stockpot/cooklang'
import type { VNode } from 'preact'
import { linkedFile } from '../markdown/targets.ts'
import { hrefOf } from '../shell/router.ts'
import { progressOf, recordProgress } from './progress.ts'
import { ingredientKeys, type ShownRecipe } from './shown.ts'

function IngredientText({ ingredient, from }: { ingredient: RecipeIngredient; from: string }): VNode {
  const { name, amount, note, optional, reference } = ingredient
  const used = reference === null ? undefined : linkedFile({ kind: 'recipe', target: reference }, from)
  const aside = [note, optional && 'optional'].filter(Boolean).join(', ')
  return (
    <>
      <span class="tick-name">
        {used ? <a href={hrefOf(used)}>{name}</a> : name}
        {aside && <span class="soft">, {aside}</span>}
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
        const text = <IngredientText ingredient={ingredient} from={recipe.path} />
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
