import type { RecipeSummary } from '@stockpot/core'
import { folderOf, nameOf } from '@stockpot/core'
import type { VNode } from 'preact'
import { useFile } from '../connection/files.ts'
import { capitalized, count } from '../design/wording.ts'
import { usePicture } from '../recipe/usePicture.ts'
import { PlaceholderImage } from './PlaceholderImage.tsx'

export function RecipeCard({ recipe }: { recipe: RecipeSummary }): VNode {
  const file = useFile(recipe.id)
  const picture = usePicture(recipe.image, 'small')
  const { path } = recipe
  const details = new Set([nameOf(folderOf(path)), ...recipe.tags].filter(Boolean).map(capitalized))
  return (
    <li>
      <a class="recipe-card" href={`/r/${recipe.id}`}>
        {picture ? (
          <img class="recipe-card-picture" alt="" loading="lazy" {...picture} />
        ) : (
          <PlaceholderImage {...recipe} />
        )}
        <h2>{recipe.title}</h2>
        <span class="clipped soft">
          {recipe.broken ? 'Has a mistake to fix' : [...details].slice(0, 3).join(' · ')}
        </span>
        {!!file?.pending && <span class="badge">{count(file.pending, 'suggestion')}</span>}
      </a>
    </li>
  )
}
