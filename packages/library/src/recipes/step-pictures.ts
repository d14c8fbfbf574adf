/**
 * For each step, its picture among those beside the recipe. `.3.jpg` is the third step, counted through all sections,
 * and `.2.1.jpg` is the first step of the second section. Older collections count from 0, which a `.0.jpg` shows.
 */
export function picturesOfSteps<T extends { suffix: string }>(
  steps: readonly { section: string | null }[],
  pictures: readonly T[],
): (T | undefined)[] {
  const placeOf = ({ suffix }: T): string => suffix.split('.').slice(1, -1).map(Number).join('.')
  const byPlace = new Map(pictures.toReversed().map((picture) => [placeOf(picture), picture]))
  const first = byPlace.has('0') ? 0 : 1
  let [section, start] = [0, 0]
  return steps.map((step, index) => {
    if (step.section !== steps[index - 1]?.section) [section, start] = [section + 1, index]
    return byPlace.get(`${section}.${index - start + 1}`) ?? byPlace.get(`${index + first}`)
  })
}
