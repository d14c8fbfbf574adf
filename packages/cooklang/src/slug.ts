// A file name holds 255 bytes. The rest is for ".cook", a "-2", and the names of pictures and temporary copies.
const mostBytes = 200

/** Latin letters whose accent is part of the letter, so that Unicode does not take it apart. */
const folded: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ł: 'l',
  ħ: 'h',
  ŧ: 't',
  ı: 'i',
}

/** `Crème Brûlée` gives `creme-brulee`, and `Борщ` gives `борщ`. Empty if the title has no letter or digit. */
export function slugify(title: string): string {
  const words = title
    .slice(0, mostBytes * 10)
    .toLowerCase()
    .normalize('NFD')
    .replace(/(\p{Script=Latin})\p{M}+/gu, '$1')
    .replace(/\p{Script=Latin}/gu, (letter) => folded[letter] ?? letter)
    // A variation selector counts as a mark, but is only the invisible half of an emoji.
    .replace(/['‘’ʼ`]|\p{Variation_Selector}/gu, '')
    .normalize('NFC')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')
    .replace(/^-/, '')
  const { read } = new TextEncoder().encodeInto(words, new Uint8Array(mostBytes))
  return words.slice(0, read).replace(/-$/, '')
}
