import { existsSync, readFileSync } from 'node:fs'
import { applySplices } from '@stockpot/core'
import { expect, test } from 'vitest'
import { moveToAisle } from '../src/week/aisle-edits.ts'
import { itemLine, readList } from '../src/week/list-file.ts'
import { compareMenus, describeEntry, isOn, newMenu, readMenu, recipesIn } from '../src/week/menu.ts'
import { addToMenu, freeLine, moveInMenu, removeFromMenu, setMenuServings } from '../src/week/menu-edits.ts'
import { readPantry, setStock } from '../src/week/pantry.ts'
import { parse } from './support/cooklang.ts'

const MENU = `---
servings: 2
---

==Monday (2026-03-09)==

Lunch: \\
- @./soups/Leek Soup{} with @bread{2%slices} \\
- @coffee{1%cup}

-- use up the leeks

= Tuesday

Dinner: \\
- @./dal{2} -- spicy`

const week = (text) => readMenu(text).map(({ entries }) => entries.map((entry) => describeEntry(entry)))
const stock = (text, name, quantity, more = {}) => setStock(text, { name, quantity, ...more })
const edited = (text, edit) => applySplices(text, edit(readMenu(text)))

test('a menu reads as days, meals and notes', () => {
  expect(week(MENU)).toEqual([
    [],
    ['Lunch: Leek Soup with 2 slices bread', 'Lunch: 1 cup coffee'],
    ['Dinner: dal (×2)'],
  ])
  const [, monday, tuesday] = readMenu(MENU)
  expect(monday).toMatchObject({ name: 'Monday', date: '2026-03-09', notes: ['use up the leeks'] })
  expect([isOn(monday, '2026-03-09'), isOn(monday, '2026-03-16'), isOn(tuesday, '2026-03-17')]).toEqual([
    true,
    false,
    true,
  ])
})

test('an entry moves with its meal and its comment, and the rest stays as written', () => {
  const moved = edited(MENU, (days) => moveInMenu(MENU, days[2].entries[0], days[1]))
  expect(moved).toBe(MENU.replace(/\n\n= Tuesday.*/s, '\n\nDinner: \\\n- @./dal{2} -- spicy\n\n= Tuesday'))
  expect(edited(moved, (days) => moveInMenu(moved, days[1].entries[2], days[2]))).toBe(MENU)
  expect(edited(MENU, (days) => removeFromMenu(MENU, days[1].entries[1]))).toBe(
    MENU.replace(' \\\n- @coffee{1%cup}', ''),
  )
  const queued = edited(MENU, (days) => moveInMenu(MENU, days[2].entries[0], undefined))
  expect(week(queued).slice(2)).toEqual([[], ['Dinner: dal (×2)']])
})

test('a meal goes in the order of the day, and can become another meal', () => {
  const early = edited(MENU, (days) => addToMenu(MENU, days[2], 'Toast', 'Breakfast'))
  expect(early).toBe(MENU.replace('Dinner:', 'Breakfast: \\\n- Toast\n\nDinner:'))
  const late = edited(early, (days) => moveInMenu(early, days[2].entries[0], days[2], 'Dinner'))
  expect(late).toBe(`${MENU}\n- Toast`)
})

test('a comment over several lines stays whole, and hides the meals in it', () => {
  const text = '= Mon.\n@./dal{} [- ask Gran:\n@./stew{} -]\n\n= Tuesday, at Gran’s\n[- shut\nall day -]\n'
  expect(week(text)).toEqual([[], ['dal'], []])
  expect(edited(text, (days) => moveInMenu(text, days[1].entries[0], days[2]))).toBe(
    '= Mon.\n\n= Tuesday, at Gran’s\n[- shut\nall day -]\n\n@./dal{} [- ask Gran:\n@./stew{} -]\n',
  )
  expect(readMenu(text).map((day) => [isOn(day, '2026-03-09'), isOn(day, '2026-03-10')])).toEqual([
    [false, false],
    [true, false],
    [false, true],
  ])
})

test.for([MENU, '= A\nDinner:\n* x\n* y\nLunch:\nz\n= B\nw -- ours\n-- note\n= C\nLunch: \\\n- v\n\nDinner: \\\n- u'])(
  'every move, to every day and meal, changes that entry alone and keeps each comment (%#)',
  (text) => {
    const days = readMenu(text)
    const all = (days) =>
      days.flatMap(({ name, entries }) => entries.map(({ meal, source }) => [name, meal, source].join()))
    for (const from of days)
      for (const entry of from.entries)
        for (const to of days.slice(1))
          for (const meal of [null, 'Breakfast', 'Lunch', 'Dinner']) {
            const moved = applySplices(text, moveInMenu(text, entry, to, meal))
            const [before, after] = [[from.name, entry.meal, entry.source].join(), [to.name, meal, entry.source].join()]
            expect(all(readMenu(moved)).sort(), moved).toEqual(
              all(days)
                .map((each) => (each === before ? after : each))
                .sort(),
            )
            expect(moved.match(/-- \w+/g).sort()).toEqual(text.match(/-- \w+/g).sort())
          }
  },
)

test('two additions at once to a last line with no line end stay two, and two servings give one of them', () => {
  const [, , tuesday] = readMenu(MENU)
  const both = [...addToMenu(MENU, tuesday, 'Toast'), ...addToMenu(MENU, tuesday, 'Jam')]
  expect(week(applySplices(MENU, both))[2]).toEqual(['Dinner: dal (×2)', 'Toast', 'Jam'])
  expect(week('= Day\n@./dal{6%servings}{8%servings}')[1]).toEqual(['dal (6 servings)'])
  expect(edited(MENU, (days) => setMenuServings(recipesIn(days[2].entries)[0], 6, false))).toBe(
    MENU.replace('dal{2}', 'dal{6%servings}'),
  )
})

test.for(['Out @ Sam’s #2 ~8', '= rest -- really', '- [- x', 'Dinner:', '{++a++} \\', '> quote'])(
  'the free line %s stays words',
  (words) => {
    const empty = newMenu('2026-03-09')
    const text = edited(empty, (days) => addToMenu(empty, days[1], freeLine(words)))
    expect(week(text).flat()).toEqual([words])
    expect(parse(text)).toMatchObject({ ingredients: [], problems: [] })
  },
)

test('two menus compare by day', () => {
  const changes = compareMenus(MENU, MENU.replace('./dal{2}', './risotto{}'))
  expect(
    changes.map(({ day, removed, added }) => [
      day.name,
      ...[...removed, ...added].map((entry) => describeEntry(entry)),
    ]),
  ).toEqual([['Tuesday', 'Dinner: dal (×2)', 'Dinner: risotto']])
})

test('a list has references, what is nested in them, and free items', () => {
  const lines = readList(
    './Plans/Week\n  ./Burrito{2}\n    ./Beans{2}\n    ? lime\n  ./Stew{0.5}\n[- gone\n./Old -]\noil{4%l} -- good\nsalt',
  )
  expect(lines.map(({ name, children }) => [name, ...children.map((child) => child.name)])).toEqual([
    ['./Plans/Week', './Burrito', './Stew'],
    ['oil'],
    ['salt'],
  ])
  expect(['bin bags', '2 l milk', '6 eggs', '7up', '500g of flour', 'a -- b', './x'].map(itemLine)).toEqual([
    'bin bags',
    'milk{2%l}',
    'eggs{6}',
    '7up',
    'flour{500%g}',
    'a -\\- b',
    '\\./x',
  ])
})

test('a product moves to another aisle with its other spellings', () => {
  const conf = '[veg] // first\nonion | shallot\nleek\n\n[dairy]\nmilk'
  expect(moveToAisle(conf, 'Shallots', 'Dairy')).toBe('[veg] // first\nleek\n\n[dairy]\nmilk\nonion | shallot')
  expect(moveToAisle(conf, 'bin bags', 'home')).toBe(`${conf}\n\n[home]\nbin bags\n`)
})

test('the pantry knows what has run out or expired, and a change keeps its comments', () => {
  const conf =
    '# ours\n[fridge]\nmilk = { expire = "10.05.2024", quantity = "1%l", low = "1%dl" } # whole\nice_cream = "0"\n'
  expect(readPantry(conf, '2024-05-11').items.map(({ name, state }) => `${name} ${state}`)).toEqual([
    'milk expired',
    'ice cream out',
  ])
  expect(stock(conf, 'Milk', '2 l')).toContain('milk = { quantity = "2%l", low = "1%dl" } # whole\n')
  expect(stock(stock(conf, 'olive oil', ''), 'ice cream', null)).toBe(
    conf.replace('ice_cream = "0"\n', '\n[pantry]\n"olive oil" = "some"\n'),
  )
  expect(readPantry('[oops', '').problem).toMatch(/line 1/)
})

test('one product in two places is changed in the place that is meant, with its date as the conventions write it', () => {
  const conf = '[fridge]\npeas = "100%g"\n\n["chest freezer"]\npeas = "1%kg" # garden\n'
  const dated = stock(conf, 'peas', '2 kg', { place: 'chest freezer', expires: '2026-03-07' })
  expect(dated).toBe(conf.replace('"1%kg"', '{ quantity = "2%kg", expire = "07.03.2026" }'))
  expect(readPantry(dated, '2026-03-08').items[1]).toMatchObject({ state: 'expired', expires: '2026-03-07' })
  expect(stock(conf, 'peas', null, { place: 'fridge' })).toBe(conf.replace('peas = "100%g"\n', ''))
  expect(stock(conf, 'jam', '', { place: 'top shelf' })).toBe(`${conf}\n["top shelf"]\njam = "some"\n`)
})

const seed = new URL('../../../../shared/data/recipes/cookcli-seed/', import.meta.url)
const sample = (name) => readFileSync(new URL(name, seed), 'utf8')

test.skipIf(!existsSync(seed))(
  'CookCLI’s samples read as its parser reads them, and a change taken back leaves them as they were',
  () => {
    for (const text of ['Weekly Plan.menu', '2 Day Plan.menu'].map(sample)) {
      const days = readMenu(text)
      expect([...new Set(recipesIn(days.flatMap(({ entries }) => entries)).map(({ target }) => target))]).toEqual(
        parse(text).references,
      )
      for (const meal of [null, 'Dinner', 'Tea']) {
        const more = applySplices(text, addToMenu(text, days[1], 'Toast', meal))
        expect(
          edited(more, (now) =>
            removeFromMenu(
              more,
              now[1].entries.find(({ source }) => source === 'Toast'),
            ),
          ),
        ).toBe(text)
      }
    }
    const pantry = sample('config/pantry.conf')
    expect(readPantry(pantry, '2026-03-07').items.filter(({ state }) => state !== 'stocked')).toMatchObject([
      { name: 'tinned tomatoes' },
    ])
    expect(stock(stock(pantry, 'red lentils', '1 kg'), 'red lentils', null)).toBe(pantry)
  },
)
