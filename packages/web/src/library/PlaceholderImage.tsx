import { folderOf } from '@stockpot/core'
import {
  Beef,
  CakeSlice,
  Carrot,
  Cookie,
  CookingPot,
  Croissant,
  CupSoda,
  Drumstick,
  EggFried,
  Fish,
  type LucideIcon,
  Pizza,
  Salad,
  Sandwich,
  Soup,
} from 'lucide-preact'
import type { VNode } from 'preact'

/** The kind of dish comes before what is in it: a chicken soup is a soup. */
const ICONS: [RegExp, LucideIcon][] = [
  [/\b(soup|broth|ramen|noodle|curry)/i, Soup],
  [/\b(salad|slaw)/i, Salad],
  [/\b(sandwich|burger)/i, Sandwich],
  [/\bpizza/i, Pizza],
  [/\b(cookie|biscuit)/i, Cookie],
  [/\b(dessert|cake|pies?\b|tarts?\b)/i, CakeSlice],
  [/\b(baking|bread|loaf|dough)/i, Croissant],
  [/\b(drink|cocktail|smoothie)/i, CupSoda],
  [/\b(breakfast|brunch|eggs?\b)/i, EggFried],
  [/\b(chicken|turkey|duck)/i, Drumstick],
  [/\b(fish|salmon|tuna)/i, Fish],
  [/\b(beef|steak|lamb|pork)/i, Beef],
  [/\b(sides?\b|vegetable)/i, Carrot],
]

/** Terracotta, butter, sage, duck egg, cornflower, rose and apricot, in degrees. */
const HUES = [42, 92, 135, 195, 250, 10, 68]

/** Stands in for a missing picture: a plate on a cloth whose colour stays with the recipe. */
export function PlaceholderImage({ id, title, path }: { id: number; title: string; path: string }): VNode {
  const iconFor = (text: string): LucideIcon | undefined => ICONS.find(([words]) => words.test(text))?.[1]
  const Icon = iconFor(title) ?? iconFor(folderOf(path)) ?? CookingPot
  return (
    <span class="recipe-card-picture placeholder-image" style={{ '--hue': HUES[id % HUES.length] }}>
      <Icon strokeWidth={1.1} />
    </span>
  )
}
