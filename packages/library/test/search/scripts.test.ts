import { expect, test } from 'vitest'
import { kitchen } from '../support/kitchen.ts'

const notes = {
  'arabic.md': 'خُبْز بالزعتر',
  'arabic-plain.md': 'ارز وعدس',
  'hebrew.md': 'לֶחֶם עם חומוס',
  'hebrew-joined.md': 'מתכון לשקשוקה והעגבניות',
  'korean.md': '오늘은 된장찌개를 만든다',
  'korean-other.md': '개가 찌는 날 밥을 먹는다',
  'thai.md': 'พรุ่งนี้จะทำแกงเขียวหวานไก่',
  'thai-other.md': 'วันนี้กินน้ำแข็งไสหวานๆ',
}

test('words are found inside a run, and with or without their marks', async () => {
  const { library, owner } = await kitchen(notes)
  const found = async (query) =>
    (await library.queries.search(owner, { query })).map(({ path, snippet, highlights }) => [
      path,
      ...highlights.map(({ from, to }) => snippet.slice(from, to)),
    ])
  const expected = {
    خبز: [['arabic.md', 'خُبْز']],
    زعتر: [['arabic.md', 'بالزعتر']],
    أَرُزّ: [['arabic-plain.md', 'ارز']],
    לחם: [['hebrew.md', 'לֶחֶם']],
    חוּמוּס: [['hebrew.md', 'חומוס']],
    שקשוקה: [['hebrew-joined.md', 'לשקשוקה']],
    עגבניות: [['hebrew-joined.md', 'והעגבניות']],
    عدس: [['arabic-plain.md', 'وعدس']],
    الزعتر: [['arabic.md', 'بالزعتر']],
    찌개: [['korean.md', '찌개']],
    밥: [['korean-other.md', '밥']],
    แกงเขียวหวาน: [['thai.md', 'แกงเขียวหวาน']],
    น้ำแข็ง: [['thai-other.md', 'น้ำแข็ง']],
    แกงส้ม: [],
  }
  for (const [query, hits] of Object.entries(expected)) expect(await found(query), query).toEqual(hits)
})
