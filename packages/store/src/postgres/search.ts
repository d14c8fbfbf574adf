// Full-text search that finds and ranks as SQLite's FTS5 does. PostgreSQL's parser and dictionaries are bypassed, since
// they depend on the locale, and so is ts_rank, which cannot tell a rare word from a common one.
import type { Dialect } from '../driver.ts'

const TITLE_WEIGHT = 8
/** A tsvector holds under 1 MB of words, each under 2 KB. A document with more has further rows, its parts. */
const PART_BYTES = 500_000
const LONGEST_WORD = 500

function lexeme(word: string): string {
  return `'${word.slice(0, LONGEST_WORD)}'`
}

function split(words: string): string[] {
  return words === '' ? [] : words.split(' ')
}

function vectorsOf(words: readonly string[]): string[] {
  const parts: string[][] = [[]]
  let bytes = 0
  for (const word of new Set(words)) {
    bytes += Buffer.byteLength(lexeme(word))
    if (bytes > PART_BYTES * parts.length) parts.push([])
    parts.at(-1)?.push(lexeme(word))
  }
  return parts.map((part) => part.join(' '))
}

/** Each word in brackets, so that one substring counts a word and another counts a prefix. */
function tallyOf(words: readonly string[]): string {
  return words.map((word) => `<${word}>`).join('')
}

// BM25 with FTS5's constants (k1 = 1.2, b = 0.75) and its floor under a word's rarity.
// Part 0 holds the length and the tally of the whole document.
const MATCH = `
  WITH whole AS MATERIALIZED (
    SELECT count(*)::float8 AS documents, avg(length)::float8 AS usual FROM search WHERE part = 0),
  terms AS MATERIALIZED (
    SELECT needle, usual, holders,
      greatest(ln((documents - cardinality(holders) + 0.5) / (cardinality(holders) + 0.5)), 1e-6) AS rarity
    FROM whole, json_to_recordset(?) AS asked (query text, needle text),
      LATERAL (SELECT ARRAY(SELECT DISTINCT document FROM search WHERE words @@ query::tsquery) AS holders OFFSET 0) AS held),
  matching AS (SELECT document FROM terms, unnest(holders) AS document GROUP BY document HAVING count(*) >= ?)
  SELECT document, (
    SELECT -sum(rarity * (times * 2.2 / (times + 1.2 * (0.25 + 0.75 * length / usual))))
    FROM (
      SELECT rarity, usual,
        (octet_length(tally) - octet_length(replace(tally, needle, '')))::float8 / octet_length(needle) AS times
      FROM terms OFFSET 0) AS found) AS rank
  FROM matching JOIN search USING (document) WHERE part = 0`

export const postgresSearch: Pick<Dialect, 'ownSchema' | 'index' | 'unindex' | 'match'> = {
  ownSchema: [
    'CREATE TABLE search (document BIGINT PRIMARY KEY, length BIGINT NOT NULL, words TSVECTOR NOT NULL, tally TEXT NOT NULL)',
    'CREATE INDEX search_by_word ON search USING gin (words)',
  ],

  async index(sql, document, title, body) {
    const [titleWords, bodyWords] = [split(title), split(body)]
    const words = [...titleWords, ...bodyWords]
    const tally = tallyOf(titleWords).repeat(TITLE_WEIGHT) + tallyOf(bodyWords)
    await sql.run('DELETE FROM search WHERE document = ?', [document])
    for (const [part, vector] of vectorsOf(words).entries()) {
      const statement = 'INSERT INTO search (document, part, length, words, tally) VALUES (?, ?, ?, ?::tsvector, ?)'
      await sql.run(statement, [document, part, words.length, vector, part === 0 ? tally : ''])
    }
  },

  async unindex(sql, document) {
    await sql.run('DELETE FROM search WHERE document = ?', [document])
  },

  match({ words, all }) {
    const terms = words.map((word, index) =>
      index === words.length - 1
        ? { query: `${lexeme(word)}:*`, needle: `<${word}` }
        : { query: lexeme(word), needle: `<${word}>` },
    )
    return { statement: MATCH, values: [JSON.stringify(terms), all ? terms.length : 1] }
  },
}
