import { expect, test } from 'vitest'
import { plainText } from '../src/plain-text.ts'

test.for([
  ['Brown @butter{50%g} in a #frying pan{} for ~{2%minutes}.', 'Brown 50 g butter in a frying pan for 2 minutes.'],
  ['@salt{1 1/2%tsp} and @lemon{1/2}', '1½ tsp salt and ½ lemon'],
  ['Add @salt and @black pepper{a pinch}.', 'Add salt and black pepper (a pinch).'],
  ['Fry @onion{1}(sliced) for ~onion{10%min}', 'Fry 1 onion (sliced) for 10 min (onion)'],
  [
    '@?dried chillies{=2}, @white wine|wine{} and @./sauces/Pesto{150%g}',
    '2 dried chillies (optional), wine and 150 g Pesto',
  ],
  ['Knead @&(~1)dough{} with @醤油{1%大さじ}', 'Knead dough with 1 大さじ 醤油'],
  ['Bake @ 200, \\@home -- or less', 'Bake @ 200, @home -- or less'],
  ['source: nan@example.com\n> ask @Nan\n= Part #2', 'source: nan@example.com\n> ask @Nan\n= Part #2'],
])('%s reads as a cook would say it', ([cooklang, plain]) => {
  expect(plainText(cooklang)).toBe(plain)
})
