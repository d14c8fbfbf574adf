import './recipe.css'
import '../design/ticks.css'
import { describeProblem } from '@stockpot/cooklang'
import { folderOf } from '@stockpot/core'
import type { ComponentChildren, VNode } from 'preact'
import { withQuery } from '../connection/api.ts'
import { Notice } from '../design/states.tsx'
import { capitalized, count } from '../design/wording.ts'
import { Ingredients } from './Ingredients.tsx'
import { Steps } from './Steps.tsx'
import type { ShownRecipe } from './shown.ts'
import { usePicture } from './usePicture.ts'

interface RecipeViewProps {
  recipe: ShownRecipe
  /** For a panel beside something else: smaller, and with nothing to tick. Timers still start. */
  compact?: boolean
  /** Buttons under the title. */
  actions?: ComponentChildren
  /** A control beside "Ingredients", in place of the number of servings. */
  servings?: ComponentChildren
}

/** A cook looks first for how long it takes, and last for where it came from. */
const rankOf = (fact: string): number => (fact.includes('time') ? 0 : fact.startsWith('source') ? 2 : 1)

function Fact({ name, value }: { name: string; value: string }): VNode {
  const web = /^https?:\/\/\S+$/i.test(value) && URL.canParse(value)
  return (
    <div>
      <dt class="eyebrow">{name.replace(/[._]/g, ' ')}</dt>
      <dd>
        {web ? (
          <a href={value} target="_blank" rel="noopener noreferrer">
            {new URL(value).hostname.replace(/^www\./, '')}
          </a>
        ) : (
          capitalized(value)
        )}
      </dd>
    </div>
  )
}

function Unreadable({ recipe }: { recipe: ShownRecipe }): VNode {
  const faulty = new Set(recipe.errors.map(({ line }) => line))
  return (
    <div class="stack">
      <Notice>
        <strong>This recipe has a mistake in its Cooklang, so it shows as it was typed.</strong>
        {recipe.errors.map((problem, index) => (
          <p key={index}>{describeProblem(problem)}</p>
        ))}
      </Notice>
      <pre class="recipe-source card">
        {recipe.content.split('\n').map((line, index) => (
          <span key={index} class={faulty.has(index + 1) ? 'faulty' : undefined}>
            {line}
          </span>
        ))}
      </pre>
    </div>
  )
}

function Body({ recipe, compact, servings }: RecipeViewProps): VNode {
  const Heading = compact ? 'h3' : 'h2'
  const serves = recipe.scale === 1 ? recipe.servings_text : recipe.servings
  return (
    <div class="recipe-body">
      <div class="recipe-needs">
        <div class="recipe-heading">
          <Heading>Ingredients</Heading>
          {servings ?? (serves !== null && <span class="soft small">Serves {serves}</span>)}
        </div>
        <Ingredients recipe={recipe} ticking={!compact} />
        {recipe.ingredients.length === 0 && (
          <p class="recipe-none soft small">
            None yet. In the editor, select words such as “200 g flour” and press Ingredient.
          </p>
        )}
        {recipe.cookware.length > 0 && (
          <div class="recipe-cookware">
            <h3 class="eyebrow">Cookware</h3>
            <p>{capitalized(recipe.cookware.join(', '))}</p>
          </div>
        )}
      </div>
      <div>
        <div class="recipe-heading">
          <Heading>Method</Heading>
        </div>
        <Steps recipe={recipe} />
        {recipe.steps.length === 0 && <p class="recipe-none soft small">No steps yet. Each paragraph becomes one.</p>}
        {recipe.warnings.length > 0 && (
          <details class="recipe-warnings soft small screen-only">
            <summary>{count(recipe.warnings.length, 'thing')} to check</summary>
            {recipe.warnings.map((warning, index) => (
              <p key={index}>{warning}</p>
            ))}
          </details>
        )}
      </div>
    </div>
  )
}

export function RecipeView(props: RecipeViewProps): VNode {
  const { recipe, compact, actions } = props
  const picture = usePicture(recipe.image, 'large')
  const Title = compact ? 'h2' : 'h1'
  const category = folderOf(recipe.path)
  const facts = Object.entries(recipe.metadata)
    .filter(([, value]) => value !== '')
    .sort(([a], [b]) => rankOf(a) - rankOf(b))
  return (
    <article class={compact ? 'recipe compact' : 'recipe'}>
      <header class="recipe-head">
        {picture && <img class="recipe-image" alt="" {...picture} />}
        <div class="recipe-intro">
          {category && (
            <a class="eyebrow" href={withQuery('/', { category })}>
              {category.replaceAll('/', ' / ')}
            </a>
          )}
          <Title class="recipe-title">{recipe.title}</Title>
          {recipe.description && <p class="recipe-description">{recipe.description}</p>}
          {facts.length > 0 && (
            <dl class="recipe-facts">
              {facts.map(([name, value]) => (
                <Fact key={name} name={name} value={value} />
              ))}
            </dl>
          )}
          {!compact && recipe.tags.length > 0 && (
            <p class="row recipe-tags screen-only">
              {recipe.tags.map((tag) => (
                <a key={tag} class="chip" href={withQuery('/', { tag })}>
                  <span class="clipped">{tag}</span>
                </a>
              ))}
            </p>
          )}
          {actions && <div class="row recipe-actions screen-only">{actions}</div>}
        </div>
      </header>
      {recipe.errors.length > 0 ? <Unreadable recipe={recipe} /> : <Body {...props} />}
    </article>
  )
}

export function RecipeSkeleton(): VNode {
  return (
    <div class="recipe-skeleton stack" role="status" aria-label="Loading the recipe">
      {[0, 1, 2, 3, 4, 5].map((index) => (
        <div key={index} class="skeleton" />
      ))}
    </div>
  )
}
