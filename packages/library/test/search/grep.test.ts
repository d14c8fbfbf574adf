import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { defaultLimits } from '@stockpot/core'
import fc from 'fast-check'
import { RE2JS } from 're2js'
import { describe, expect, onTestFinished, test } from 'vitest'
import { type GrepQuery, grep } from '../../src/search/grep.ts'
import { withinTimeLimit } from '../../src/search/time-limit.ts'
import { filterOf, mayHold } from '../../src/search/trigrams.ts'

const library = {
  'a.md': 'Salt\n\n2 tsp salt\npepper\noil\nwater\nrice\nsalt again\nsalt\nend',
  'b.md': '',
  'c.md': 'Crème brûlée\nCAFÉ café\ncafés\nБорщ и борщевик\n٣ tsp\n1\u00a0tsp\n🍲 salt\n\n',
  'd.md': '\nsalt\n{++miso++}\nΟΔΟΣ οδος\n',
}
const documentsOf = (files: Record<string, string>) =>
  Object.entries(files).map(([path, text]) => ({ path, text, trigrams: filterOf(text) }))
const search = async (pattern: string, query: Partial<GrepQuery> = {}, files: Record<string, string> = library) =>
  grep(documentsOf(files), { pattern, mode: 'content', ...query }, defaultLimits)
const linesOf = async (...args: Parameters<typeof search>) => (await search(...args)).lines

describe('output', () => {
  test('lists paths, counts or lines', async () => {
    expect(await linesOf('salt', { mode: 'files_with_matches' })).toEqual(['a.md', 'c.md', 'd.md'])
    expect(await linesOf('salt', { mode: 'count', ignoreCase: true })).toEqual(['a.md:4', 'c.md:1', 'd.md:1'])
    expect(await linesOf('^$')).toEqual(['a.md:2:', 'c.md:8:', 'd.md:1:'])
  })

  test('separates groups of context, also between documents', async () => {
    expect(await linesOf('^salt$|pepper', { before: 1 })).toEqual([
      ...['a.md-3-2 tsp salt', 'a.md:4:pepper', '--', 'a.md-8-salt again', 'a.md:9:salt', '--'],
      ...['d.md-1-', 'd.md:2:salt'],
    ])
  })

  test('pages add up to the whole, and say whether more follows', async () => {
    const all = await linesOf('salt', { after: 1 })
    for (let offset = 0; offset <= all.length; offset++) {
      const page = { lines: all.slice(offset, offset + 3), more: offset + 3 < all.length }
      expect(await search('salt', { after: 1, offset, limit: 3 })).toEqual(page)
    }
  })

  test('stops reading documents once the page is full', async () => {
    function* endless() {
      for (let index = 0; ; index++) yield { path: `${index}.md`, text: 'salt', trigrams: filterOf('salt') }
    }
    const page = grep(endless(), { pattern: 'salt', mode: 'files_with_matches', limit: 2 }, defaultLimits)
    expect(page).toEqual({ lines: ['0.md', '1.md'], more: true })
  })

  test('words, digits and spaces are those of every script', async () => {
    expect(await linesOf('\\bcafé\\b')).toEqual(['c.md:2:CAFÉ café'])
    expect(await linesOf('\\bборщ\\b', { ignoreCase: true })).toEqual(['c.md:4:Борщ и борщевик'])
    expect(await linesOf('\\bборщ\\b')).toEqual([])
    expect(await linesOf('^[^\\W\\d]+ и [^\\S]?[\\S]+$')).toEqual(['c.md:4:Борщ и борщевик'])
    expect(await linesOf('^\\w+ \\w+e$')).toEqual(['c.md:1:Crème brûlée'])
    expect(await linesOf('\\d\\stsp$')).toEqual(['c.md:5:٣ tsp', 'c.md:6:1\u00a0tsp'])
  })

  test.skipIf(spawnSync('rg', ['--version']).error)('is what ripgrep prints', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'stockpot-grep-'))
    onTestFinished(() => rmSync(folder, { recursive: true }))
    for (const [path, text] of Object.entries(library)) writeFileSync(join(folder, path), text)
    const variants: [string[], Partial<GrepQuery>][] = [
      [['-l'], { mode: 'files_with_matches' }],
      [['-c', '-i'], { mode: 'count', ignoreCase: true }],
      [['-n'], {}],
      [['-n', '-i', '-A1', '-B2'], { ignoreCase: true, after: 1, before: 2 }],
      [['-n', '-A3'], { after: 3 }],
    ]
    const patterns = String.raw`salt ^$ .* ^salt$ \d+\stsp \bборщ\b caf\w\b οδοσ ^.\s oil|rice|end \{\+\+ [^\w\s] \u00e8 ^\S+$ \W$ [[:upper:]]{3} é\B ^[^\W\d]+\s \b \B🍲 ^\b.+\b$ (?i)\bcafé\b.\bc`
    for (const pattern of ['', ...patterns.split(' ')]) {
      for (const [flags, query] of variants) {
        const args = ['--no-config', '--sort=path', ...flags, '-e', pattern, ...Object.keys(library)]
        const printed = spawnSync('rg', args, { cwd: folder, encoding: 'utf8' }).stdout
        expect(await linesOf(pattern, query), args.join(' ')).toEqual(printed.split('\n').slice(0, -1))
      }
    }
  })
})

describe('matching', () => {
  const patternsOf = (atoms: string[]) =>
    fc.letrec<{ pattern: string }>((tie) => ({
      pattern: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(...atoms),
        fc.array(tie('pattern'), { minLength: 2, maxLength: 4 }).map((parts) => parts.join('')),
        fc.array(tie('pattern'), { minLength: 2, maxLength: 3 }).map((parts) => `(${parts.join('|')})`),
        fc.tuple(tie('pattern'), fc.constantFrom('*', '+', '?', '{2}', '{0,2}', '+?')).map(([a, b]) => `(?:${a})${b}`),
        tie('pattern').map((part) => `(?i:${part})`),
      ),
    })).pattern
  const shared = ['a', 'b', 'ab', 'abab', 'k', 'S', ' ', '1', '.', '^', '$', '[ab]', '[^a]', '\\d', '\\s', '()']

  test.each([
    ['ASCII', [...shared, '\\b', '\\B', '\\w'], [...'aabbABkKsS 1\n']],
    ['Unicode', [...shared, 'é', 'σ', '🍲', '(?s:.)', '[é🍲]'], [...'aabbAk\u212asſéÉσςΣ🍲 1\n']],
  ])('finds the lines that plain re2js finds: %s', async (_, atoms, alphabet) => {
    const text = fc.string({ unit: fc.constantFrom(...alphabet), maxLength: 300, size: 'max' })
    await fc.assert(
      fc.asyncProperty(patternsOf(atoms), text, fc.boolean(), async (pattern, body, ignoreCase) => {
        const plain = RE2JS.compile(pattern, ignoreCase ? RE2JS.CASE_INSENSITIVE : 0)
        const lines = `${body}x`.split('\n')
        const expected = lines.flatMap((line, index) => (plain.test(line) ? [`f:${index + 1}:${line}`] : []))
        expect(await linesOf(pattern, { ignoreCase }, { f: `${body}x` })).toEqual(expected)
      }),
    )
  })

  test('finds a word wherever it stands in a long document', async () => {
    for (let at = 32_750; at < 32_790; at++) {
      const files = { f: `${'x'.repeat(at)}🍲saffron${'x'.repeat(40_000)}\nsaffron` }
      expect(await linesOf('🍲saffron', { mode: 'count' }, files)).toEqual(['f:1'])
      expect(await linesOf('^x*.saffron', { mode: 'count' }, files)).toEqual(['f:1'])
    }
  })
})

describe('skipping documents by their trigrams', () => {
  test('never skips one that holds the literal, in either case', () => {
    const letters = fc.string({ unit: fc.constantFrom(...'aAkK\u212asSſßẞщЩσςΣıİi1 🍲𐐀𐐨'), maxLength: 6 })
    const otherCase = (text) => [
      text.toUpperCase(),
      text.toLowerCase(),
      text.replace(/k/gi, '\u212a').replace(/s/gi, 'ſ'),
    ]
    fc.assert(
      fc.property(letters, letters, letters, (before, literal, after) => {
        expect(mayHold(['absent', literal], false)(filterOf(before + literal + after))).toBe(true)
        for (const text of otherCase(literal).filter((text) => new RegExp(literal, 'iu').test(text)))
          expect(mayHold([literal], true)(filterOf(before + text + after))).toBe(true)
      }),
      { numRuns: 1000 },
    )
  })

  test('skips those that do not', () => {
    const passing = (literal, ignoreCase) =>
      Object.keys(library).filter((path) => mayHold([literal], ignoreCase)(filterOf(library[path])))
    expect([passing('PEPPER', true), passing('борщевик', false)]).toEqual([['a.md'], ['c.md']])
  })
})

describe('hostile input', () => {
  const huge = { f: `${'a'.repeat(500_000)}!` }

  test('a pattern that would backtrack for ever is answered on one huge line', async () => {
    expect(await linesOf('(a+)+$', {}, huge)).toEqual([])
  })

  test.each([
    ['salt(?= )', /look-ahead.*Match the surrounding text/],
    ['(?<!sea )salt', /look-behind/],
    ['(a)\\1', /back-references.*Write the repeated text out/],
    ['salt\\npepper', /line by line/],
    ['(salt', /missing closing \).*backslash/],
    ['*.cook', /regular expression/],
    ['a'.repeat(2001), /limit of 2000 \(STOCKPOT_LIMIT_PATTERN_CHARS/],
  ])('refuses pattern %#, and says what to do', async (pattern, message) => {
    await expect(search(pattern)).rejects.toMatchObject({
      name: 'StockpotError',
      message: expect.stringMatching(message),
    })
  })

  test('refuses a search that runs past the time limit, and the next one works', () => {
    const limits = { ...defaultLimits, patternMs: 50 }
    function* endless() {
      for (;;) yield* documentsOf({ f: 'pepper' })
    }
    const count = (documents) =>
      withinTimeLimit('salt', limits, () => grep(documents, { pattern: 'salt', mode: 'count' }, limits))
    expect(() => count(endless())).toThrow(/limit of 50 ms \(STOCKPOT_LIMIT_PATTERN_MS/)
    limits.patternMs = 60_000
    expect(count(documentsOf({ f: 'salt' })).lines).toEqual(['f:1'])
  })
})
